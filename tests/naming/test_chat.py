"""The language model as a namer, against a mock server on loopback."""

import json
import pickle
import signal
import sys
import threading
import zipfile
import zlib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

from tests.inputs.writing import TOPICS, state, texts
from tie_widget import Taxonomy
from tie_widget.namers import Chat, Title, Topic
from tie_widget.naming import interview, prompt

KEY = "sk-test-0123456789abcdef"
CORPUS = texts(160, tuple(TOPICS))
ALARM = Topic(node=3, size=40, name="alarm", keywords=("alarm", "wake"))


def answer(question):
    """A title that differs with the question."""
    return f"Title: On {zlib.crc32(question.encode())}\nDescription: All about it."


class Handler(BaseHTTPRequestHandler):
    """The server's `reply` to a question is a text, a status, a whole body, or a function that writes it."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.calls.append({"path": self.path, "headers": headers, "body": body})
        reply = self.server.reply(body["messages"][-1]["content"])
        if callable(reply):
            reply(self)
        elif isinstance(reply, int):
            self.send(json.dumps({"error": {"message": f"Refused: {dict(self.headers)}"}}).encode(), reply)
        elif isinstance(reply, bytes):
            self.send(reply)
        else:
            self.send(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def send(self, body, status=200):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls, self.reply, self.released = [], answer, threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def chat(self, **options):
        return Chat("mock", base_url=self.url, **{"retries": 0} | options)

    def hang(self, _):
        self.released.wait(30)

    def handle_error(self, *_):
        """A client that has given up is no error."""

    def stop(self):
        self.released.set()
        self.shutdown()
        self.socket.close()


@pytest.fixture
def server():
    started = Server()
    yield started
    started.stop()


@pytest.fixture
def plain():
    return Taxonomy().fit(CORPUS)


def names(tax):
    return tax.nodes["name"][1:]


def test_every_topic_gets_a_title_and_a_description_for_one_call(server):
    tax = Taxonomy(namer=server.chat()).fit(CORPUS)
    assert names(tax).str.startswith("On ").all()
    assert tax.nodes["description"][1:].str.startswith("All about ").all()
    assert len(server.calls) == len(names(tax))


def test_calls_run_at_the_same_time(server, plain):
    together = threading.Barrier(3)

    def once_all_have_come(question):
        together.wait(20)
        return answer(question)

    server.reply = once_all_have_come
    leaves = plain.nodes.index.difference(plain.nodes["parent"].dropna())[:3]
    assert repr(plain.name_topics(namer=server.chat(), nodes=leaves)) == "Gave 3 topics a new name."


def test_a_batch_asks_only_about_what_is_new_and_the_log_answers_after_that(server, tmp_path):
    tax = Taxonomy(namer=server.chat()).fit(texts(90))
    before = names(tax)
    server.calls.clear()
    preview = tax.preview(texts(20, ("sky",)))
    asked = len(server.calls)
    preview.commit()
    assert 0 < asked == len(set(names(tax).items()) - set(before.items())) < len(before)
    after = state(tax)
    tax.undo()
    tax.redo()
    tax.save(tmp_path / "saved.tie")
    assert state(Taxonomy.load(tmp_path / "saved.tie", namer=server.chat())) == after
    assert len(server.calls) == asked


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (500, "status 500"),
        (401, "status 401: check `api_key`"),
        (307, "status 307"),
        ("", "was empty"),
        (None, "was empty"),
        ("Title: ***", "was empty"),
        ("<think>Title: Hm", "was empty"),
        ("I'm sorry, I can't help with that.", "no title"),
        ("Title: " + "very " * 50, "no title"),
        ("Title: " + "x" * 500, "too long"),
        ("Title: " + "x" * 2_000_000, "too long"),
        (f"Title: {KEY}", "repeated the key"),
        (["a list"], "not text"),
        (b"<html>Welcome</html>", "no chat completion"),
        (b'{"choices": []}', "no chat completion"),
        (lambda handler: None, "could not be reached"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str | int) else "",
)
def test_a_bad_answer_loses_no_batch_and_is_asked_again_alone(server, reply, why):
    tax, expected = Taxonomy(namer=server.chat(api_key=KEY)).fit(texts(90)), Taxonomy().fit(texts(90))
    server.reply = lambda question: reply if "comet" in question else answer(question)
    batch = ["comet orbit telescope", "comet orbit nebula", "comet telescope nebula", "comet orbit moon"]
    said = repr(tax.add(batch))
    expected.add(batch)
    node = tax.labels_[-1]
    assert "no title for 1 topic" in said and why in said and KEY not in said
    assert tax.documents.equals(expected.documents)
    assert names(tax)[node] == names(expected)[node]
    assert {call["path"] for call in server.calls} == {"/v1/chat/completions"}

    server.calls.clear()
    server.reply = answer
    assert repr(tax.name_topics(only_failed=True)) == "Gave 1 topic a new name."
    assert repr(tax.name_topics(only_failed=True)) == "Nothing changed."
    assert names(tax)[node].startswith("On ")
    assert len(server.calls) == 1


def test_a_server_that_hangs_is_not_asked_about_every_topic(server):
    server.reply = server.hang
    with pytest.warns(UserWarning, match=r"no answer within 0.3 s \(\d\); not asked") as warned:
        tax = Taxonomy(namer=server.chat(timeout=0.3, concurrency=2)).fit(CORPUS)
    assert warned[0].filename == __file__
    assert len(server.calls) <= interview.OUTAGES + 1 < len(names(tax))
    assert names(tax).equals(names(Taxonomy().fit(CORPUS)))


def test_an_answer_that_trickles_is_cut_short(server):
    def trickle(handler):
        handler.send(b" ")
        while not server.released.wait(0.02):
            handler.wfile.write(b" ")

    server.reply = lambda _: trickle
    with pytest.raises(interview.NoAnswerError, match="no answer within"):
        server.chat(timeout=0.5).title(ALARM)


def test_titles_that_were_paid_for_outlive_a_dead_server(server):
    tax = Taxonomy(namer=server.chat()).fit(CORPUS)
    before = tax.nodes
    server.stop()
    assert "could not be reached" in repr(tax.name_topics())
    assert tax.nodes.equals(before)


@pytest.fixture
def ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a thread")
def test_ctrl_c_changes_nothing_and_asks_no_more(server, plain, ctrl_c):
    def interrupt(question):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        server.hang(question)

    before, server.reply = state(plain), interrupt
    with pytest.raises(KeyboardInterrupt):
        plain.name_topics(namer=server.chat(concurrency=1))
    assert state(plain) == before
    assert len(server.calls) == 1


def test_a_cell_that_is_run_twice_pays_once(server, plain):
    plain.name_topics(namer=server.chat())
    asked = len(server.calls)
    assert plain.name_topics(namer=server.chat()).step is None
    assert len(server.calls) == asked
    plain.name_topics(namer=server.chat(instructions="Be brief."))
    assert len(server.calls) == 2 * asked


def test_siblings_with_one_title_are_told_apart_now_and_after_a_batch(server):
    server.reply = lambda _: "Title: Things"
    tax = Taxonomy(namer=server.chat()).fit(texts(90))
    tax.add(texts(40, ("sky", "law")))
    assert names(tax).str.startswith("Things").all()
    assert not tax.nodes.duplicated(["parent", "name"]).any()


@pytest.mark.parametrize("around", ["siblings", "children"])
@pytest.mark.parametrize(("second", "expected"), [("Title: Waking", "Waking"), (500, "Alarms")])
def test_a_title_that_is_taken_is_objected_to_once(server, around, second, expected):
    server.reply = lambda question: "Title: Alarms" if "Keywords" in question else second
    assert server.chat().title(replace(ALARM, **{around: ("Timers", "alarms")})).name == expected
    assert len(server.calls) == 2
    assert "Timers" in json.dumps(server.calls[1])


def test_nothing_of_a_removed_document_is_sent(server):
    told = []

    def namer(topic):
        told.append((topic, topic.texts(64)))
        return server.chat().title(topic)

    secret = [f"zanzibar quokka {word} zanzibar" for word in TOPICS["sky"].split()]
    paths = [("Marsupials",)] * len(secret) + [None] * 90
    for categories in (None, paths):
        tax = Taxonomy(namer=namer).fit(secret + texts(90), categories=categories)
        tax.add([f"{text} zanzibar quokka" for text in texts(30, ("law",), seed=1)] + texts(30, ("law",)))
        server.calls.clear()
        told.clear()
        tax.remove(tax.search("quokka", limit=None).index)
        tax.add(texts(30, ("baking",)))
        tax.name_topics()
        sent = repr((server.calls, told)).lower()
        assert server.calls and not any(word in sent for word in ("zanzibar", "quokka", "marsupials"))


def test_the_environment_picks_no_server_and_gives_no_key(server, monkeypatch):
    other = Server()
    for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, other.url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: private\nX-Gateway-Key: private")
    server.chat().title(ALARM)
    server.chat(api_key=f"{KEY}\n").title(ALARM)
    other.stop()
    assert not other.calls
    assert "private" not in json.dumps(server.calls)
    assert server.calls[1]["headers"]["authorization"] == f"Bearer {KEY}"
    with pytest.raises(TypeError, match="base_url"):
        Chat("mock")


def test_what_is_sent_is_what_messages_shows(server):
    namer = server.chat(instructions="Answer in German.", options={"seed": 1})
    namer.title(ALARM)
    assert server.calls[0]["body"] == {"model": "mock", "messages": namer.messages(ALARM), "seed": 1}
    assert "Answer in German." in namer.messages(ALARM)[0]["content"]


def test_the_key_is_nowhere_and_a_file_names_no_server(server, tmp_path):
    tax = Taxonomy(namer=server.chat(api_key=KEY)).fit(texts(60))
    server.reply = lambda _: 401
    tax.name_topics()
    tax.save(tmp_path / "saved.tie")
    with zipfile.ZipFile(tmp_path / "saved.tie") as file:
        saved = b"".join(map(file.read, file.namelist()))
    tax.export(tmp_path / "page.html")
    shown = repr((tax, tax.get_params(), tax.history[-1], tax.explore().get_state())).encode()
    for content in (saved, pickle.dumps(tax), shown, (tmp_path / "page.html").read_bytes()):
        assert KEY.encode() not in content
    assert b"127.0.0.1" not in saved
    assert clone(tax).namer.api_key == KEY

    with pytest.warns(UserWarning, match="named by a Chat"):
        Taxonomy.load(tmp_path / "saved.tie").add(["The quokka eats leaves", "A quokka sleeps by day"] * 10)
    assert "quokka" not in json.dumps(server.calls)


@pytest.mark.parametrize(
    "options",
    [
        {"base_url": None},
        {"base_url": "localhost:11434"},
        {"base_url": f"http://me:{KEY}@localhost/v1"},
        {"base_url": f"http://localhost/v1?key={KEY}"},
        {"api_key": f"{KEY}\nX: y"},
        {"concurrency": 0},
        {"timeout": None},
        {"retries": -1},
        {"options": 3},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_bad_option_is_named_without_the_key(options):
    with pytest.raises(ValueError, match=next(iter(options))) as raised:
        Chat("mock", **{"base_url": "http://localhost/v1"} | options)
    assert KEY not in str(raised.value)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(ImportError, match=r"\[chat\]"):
        Chat("mock", base_url="http://localhost/v1")


@pytest.mark.parametrize(
    ("reply", "cut_off", "expected"),
    [
        ("Alarms", False, Title("Alarms")),
        (
            "<think>Title: No</think>\n## Title: “Alarms”.\n\nDescription: On: off.",
            False,
            Title("Alarms", "On: off."),
        ),
        ("Title: C# and F#\nDescription: It goes on and", True, Title("C# and F#")),
        ("Title: Alarms\nDescription: Wake me up!", False, Title("Alarms")),
        ("Title: Alarms\nDescription: To set an alarm for six in the morning, say.", False, Title("Alarms")),
    ],
)
def test_a_reply_is_read_as_models_write_it_and_a_copied_description_is_dropped(reply, cut_off, expected):
    question = prompt.Question(
        ("alarm",), excerpts=("wake me up", "Set an alarm for six in the morning, please")
    )
    assert prompt.read_reply(reply, question, cut_off=cut_off) == expected


@pytest.fixture(scope="module")
def tree():
    return Taxonomy().fit(["red apples"]).engine.tree


@given(st.text(st.characters() | st.sampled_from("\x00\x1b\u202e\ud800\n<>=$"), max_size=500))
def test_any_answer_becomes_one_short_line_of_text_or_fails(tree, text):
    asking = interview.Interview(interview.Function(lambda _: Title(text[:120], text)), tree)
    (title,) = asking.titles([ALARM])
    assert (title is None) == (ALARM.node in asking.failures)
    if title is not None:
        assert 0 < len(title.name) <= 100 and len(title.description) <= 400
        assert not set("\x00\x1b\u202e\ud800\n") & set(title.name + title.description)
