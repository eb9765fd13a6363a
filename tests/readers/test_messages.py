import gzip
import json
import mailbox
import shutil
import tempfile
import zipfile
from email.message import EmailMessage

import pandas as pd
import pytest

from tie_widget import Taxonomy, batches
from tie_widget.readers import files
from tie_widget.readers.reading import read

JANUARY, FEBRUARY = "1736154000.000100", "1738573200.000100"


def texts(docs, **keywords):
    return read(docs, **keywords).texts.to_pylist()


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder


def zipped(folder):
    return shutil.make_archive(str(folder), "zip", folder)


def said(text, ts, **more):
    return {"type": "message", "user": "U1", "text": text, "ts": ts, **more}


@pytest.fixture
def slack(tmp_path):
    contents = {
        "users.json": [{"id": "U1", "name": "ann"}, {"id": "U2", "name": "bo"}],
        "channels.json": [{"id": "C1", "name": "help", "purpose": {"value": "Ask us anything at all"}}],
        "help/2025-01-06.json": [
            said("<@U1> has joined the channel", "1736153000.000100", subtype="channel_join"),
            said("<@U2> the refund is &gt; 3 weeks late :sob:", JANUARY),
        ],
        "help/2025-02-03.json": [said("See <https://example.org|the form>", FEBRUARY, thread_ts=JANUARY)],
        "bugs/2025-02-03.json": [said("", FEBRUARY, subtype="bot_message", attachments=[{"text": "Crash"}])],
    }
    return write(tmp_path / "export", contents)


@pytest.mark.parametrize("packed", [str, zipped])
def test_slacks_export_gives_what_people_wrote(slack, packed):
    batch = read(packed(slack))
    assert batch.texts.to_pylist() == ["Crash", "@… the refund is > 3 weeks late", "See the form"]
    assert batch.metadata.loc[1, ["channel", "user", "mentions"]].tolist() == ["help", "ann", "bo"]
    assert (batch.ids[1], batch.metadata["thread_ts"][2]) == (f"help/{JANUARY}", JANUARY)
    assert (batch.unread, batch.notes[0][-3:]) == ((), " 1.")
    assert [len(part) for part in batches(packed(slack), by="ts", every="month")] == [1, 2]


@pytest.mark.parametrize("part", ["help", "help/2025-01-06.json"])
def test_a_channel_or_a_day_is_read_as_in_the_whole_export(slack, part):
    batch = read(slack / part)
    assert (batch.ids[0], batch.metadata["user"][0]) == (f"help/{JANUARY}", "ann")


def test_a_damaged_day_is_named(slack):
    assert [name for name, _ in read(write(slack, {"help/2025-03-01.json": "[{"})).unread] == [
        "help/2025-03-01.json"
    ]


def test_other_daily_files_are_not_taken_for_slacks(tmp_path):
    assert read(write(tmp_path, {"2025-01-06.json": [{"text": "Late", "ts": 5}]})).metadata["ts"][0] == 5


def test_a_later_export_adds_only_the_new_messages(slack):
    tax = Taxonomy().fit(batches(slack, by="ts", every="month")[0])
    tax.add(slack)
    assert len(tax.documents) == 3


def tweets(part, *texts):
    records = [
        {"tweet": {"id_str": f"{part}{n}", "created_at": "Mon Jan 06 09:00:00 +0000 2025", "full_text": text}}
        for n, text in enumerate(texts)
    ]
    return f"window.YTD.tweets.part{part} = {json.dumps(records)}"


def test_tweets_are_read_from_their_script_or_the_whole_archive(tmp_path):
    contents = {
        "Your archive.html": "<p>Open me",
        "data/account.js": 'window.YTD.account.part0 = [{"account": {"bio": "All about me and my life"}}]',
        "data/tweets.js": tweets(1, "Q&amp;A", "Late"),
        "data/tweets-part2.js": tweets(2, "Slow") + ";\n",
    }
    archive = write(tmp_path / "archive", contents)
    assert texts(archive / "data/tweets.js") == ["Q&A", "Late"]
    assert sorted(read(zipped(archive)).ids) == ["10", "11", "20"]


def test_a_program_is_no_list_of_records(tmp_path):
    with pytest.raises(ValueError, match="it is a program"):
        read(write(tmp_path, {"a.js": "alert(1)"}) / "a.js")


def mail(subject, body, **options):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "Zoë <zoe@example.org>"
    message["Date"] = "Mon, 06 Jan 2025 09:00:00 -0500"
    message.set_content(body, **options)
    return message


def mails():
    both = mail("Refund", "It is late")
    both.add_alternative("<p>It is <b>late</b>", subtype="html")
    both.add_attachment("not the body", filename="log.txt")
    return [
        mail("Café fermé", "Très cher\nFrom now on", charset="latin-1", cte="quoted-printable"),
        both,
        mail("Card", "<style>p{}</style><p>Declined &amp; kept", subtype="html", cte="base64"),
    ]


MAIL_TEXTS = [
    "Café fermé\n\nTrès cher\nFrom now on",
    "Refund\n\nIt is late",
    "Card\n\nDeclined & kept",
]


@pytest.mark.parametrize("name", ["a.mbox", "mbox", "2025-January.txt"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_each_message_of_a_mailbox_is_its_subject_and_body(tmp_path, name, line_end):
    path = tmp_path / name
    box = mailbox.mbox(path)
    for message in [*mails(), mails()[0]]:
        box.add(message)
    box.close()
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", line_end))
    batch = read(path)
    assert (batch.texts.to_pylist(), batch.repeats) == (MAIL_TEXTS, 1)
    assert batch.metadata["from"][0] == "Zoë <zoe@example.org>"
    assert batch.metadata["date"][0] == pd.Timestamp("2025-01-06 14:00", tz="UTC")
    assert texts(tmp_path) == MAIL_TEXTS
    assert texts(path, text="subject")[1] == "Refund"
    assert texts(batches(path, by="date")[0]) == MAIL_TEXTS


def test_a_folder_of_messages_is_read_like_a_mailbox(tmp_path):
    for number, message in enumerate(mails()):
        (tmp_path / f"{number}.eml").write_bytes(bytes(message))
    assert texts(tmp_path) == MAIL_TEXTS
    assert texts(tmp_path / "1.eml") == MAIL_TEXTS[1:2]


def test_careless_mail_loses_no_words(tmp_path):
    envelope = "From a@example.org Mon Jan  6 09:00:00 2025\n"
    first = "Subject: Café\nDate: soon\nContent-Type: text/plain; charset=nonsense\n\n"
    first += "Déjà\n\nFrom here on\nit ends\n\n"
    second = "To: <<\nContent-Type: text/html\n\n"
    batch = read(write(tmp_path, {"a.mbox": envelope + first + envelope + second}) / "a.mbox")
    assert batch.texts.to_pylist() == ["Café\n\nDéjà\n\nFrom here on\nit ends", ""]


@pytest.mark.parametrize("name", ["a.mbox", "a.eml"])
def test_what_is_not_mail_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="does not start with"):
        read(write(tmp_path, {name: "Just some words"}) / name)


@pytest.mark.parametrize("name", ["a.csv.gz", "a.csv.bz2", "a.csv.xz", "a.zip"])
def test_a_compressed_table_is_read_and_leaves_nothing_behind(tmp_path, monkeypatch, name):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    options = {"method": "zip", "archive_name": "a.csv"} if name == "a.zip" else "infer"
    pd.DataFrame({"id": ["007"], "text": ["Déjà vu"]}).to_csv(
        tmp_path / name, index=False, compression=options
    )
    batch = read(tmp_path / name, id="id")
    assert (batch.ids, batch.texts.to_pylist(), batch.files) == (["007"], ["Déjà vu"], (tmp_path / name,))
    assert not list((tmp_path / "temp").iterdir())


def test_compressed_documents_in_a_folder_count_once(tmp_path):
    for name in ("a.txt.gz", "b.txt.gz"):
        (tmp_path / name).write_bytes(gzip.compress(b"one\ntwo"))
    assert read(write(tmp_path, {"b.txt": "one\ntwo"})).ids == ["a.txt.gz", "b.txt"]


def test_several_archives_are_read_together_and_stay_inside_their_folder(tmp_path):
    for month in ("jan", "feb"):
        with zipfile.ZipFile(tmp_path / f"{month}.zip", "w") as archive:
            archive.writestr("../notes/a.txt", month)
            archive.writestr("photo.jpg", "")
    batch = read(tmp_path)
    assert batch.ids == ["feb.zip/notes/a.txt", "jan.zip/notes/a.txt"]
    assert [name for name, _ in batch.unread] == ["feb.zip/photo.jpg", "jan.zip/photo.jpg"]


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip"])
def test_a_damaged_archive_is_named(tmp_path, name):
    with pytest.raises(ValueError, match=f"Cannot read {name}: it is damaged"):
        read(write(tmp_path, {name: "id,text"}) / name)


def test_the_limit_holds_for_what_a_file_unpacks_to(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_TABLE_BYTES", 1000)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"word\n" * 1000))
    with pytest.raises(ValueError, match="unpacked, it is over the limit"):
        read(tmp_path / "a.csv.gz")
