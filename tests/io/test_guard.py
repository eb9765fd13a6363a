import pandas as pd
import pyarrow as pa
import pytest

from tests.inputs.writing import texts
from tie_widget import Taxonomy
from tie_widget.io.guard import check_not_a_source, file_digest

TEXTS = [*texts(30), 'She said "no", twice\nat the café', "我的银行卡被拒绝了，请尽快退款"]
TABLE = pd.DataFrame({"id": range(len(TEXTS)), "text": TEXTS})
WRITERS = {
    "in.csv": lambda table, path: table.to_csv(path, index=False),
    "wide.csv": lambda table, path: table.to_csv(path, sep=";", encoding="utf-16"),
    "in.xlsx": lambda table, path: table.to_excel(path, sheet_name="Topics"),
    "in.json": lambda table, path: table.to_json(path),
    "lines.json": lambda table, path: table.to_json(path, orient="records", lines=True),
    "in.md": lambda table, path: path.write_text("\n".join("- " + table["text"]), "utf-8"),
    "in.html": lambda table, path: table.to_html(path),
}


def check(path, documents=TEXTS, sources=()):
    column = pa.chunked_array([documents], pa.large_string())
    check_not_a_source(path, frozenset(map(file_digest, sources)), column)


def is_refused(path, documents=TEXTS, sources=()):
    try:
        check(path, documents, sources)
    except FileExistsError:
        return True
    return False


def test_a_source_is_refused_however_it_is_spelt(tmp_path, monkeypatch):
    source = tmp_path / "in.csv"
    source.write_text("changed since")
    (tmp_path / "link.csv").symlink_to(source)
    monkeypatch.chdir(tmp_path)
    for spelling in (source, "in.csv", f"../{tmp_path.name}/in.csv", "link.csv"):
        with pytest.raises(FileExistsError, match=r"was read from.*overwrite=True"):
            check(spelling, sources=[source])
    source.unlink()
    assert not is_refused(source, sources=[source])


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_the_user_read_is_known_by_its_documents(tmp_path, name):
    WRITERS[name](TABLE, tmp_path / name)
    with pytest.raises(FileExistsError, match=r"holds this taxonomy's documents.*overwrite=True"):
        check(tmp_path / name)
    assert not is_refused(tmp_path / name, texts(30, ["law", "sky"]))


@pytest.mark.parametrize("name", ["in.csv", "in.xlsx", "in.json"])
@pytest.mark.parametrize(
    "documents",
    [TEXTS[-1:], TEXTS[-2:-1], [text.upper() for text in TEXTS], [*texts(2000, ["law"]), *TEXTS[:2]]],
    ids=["chinese", "quoted", "changed case", "one batch of many"],
)
def test_a_few_of_its_documents_are_enough(tmp_path, name, documents):
    WRITERS[name](TABLE, tmp_path / name)
    assert is_refused(tmp_path / name, documents)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json", ".md", ".html", ".ttl", ".rdf"])
def test_an_earlier_export_may_be_replaced(tmp_path, suffix):
    documents = ["apples", "trains", "pianos"] * 4  # so short that the names repeat them
    path = tmp_path / f"topics{suffix}"
    Taxonomy().fit({"text": documents, "id": range(12), "node": "a"}).export(path)
    assert not is_refused(path, documents)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json", ".md"])
@pytest.mark.parametrize("content", [b"", b"Thanks, and yes.", b'["\\x", "', bytes(range(256))])
def test_an_empty_or_unrelated_file_may_be_replaced(tmp_path, suffix, content):
    path = tmp_path / f"other{suffix}"
    path.write_bytes(content)
    assert not is_refused(path, [*TEXTS, "thanks", ""])
    assert not is_refused(path, [])
