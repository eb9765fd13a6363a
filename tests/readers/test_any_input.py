"""Whatever is in a file, it gives a batch or one of our own messages."""

import json
import traceback
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tie_widget.readers.reading import read


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


KEYS = st.sampled_from(["text", "columns", "data", "0", "\ud83d"])
VALUES = st.recursive(
    st.sampled_from([None, 1, 10**400, 1.5, True, "", "one two three", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
TABLES = joined("text", "one two three four", "1", "Total", "sep=", '\\"', *',;\t"\n\r\0 é')
PAGES = joined("<p>", "<![", "<!--", "&#xD800;", "<nav>", "</nav>", "<script>", *"<>x\0é")


@given(
    st.tuples(st.sampled_from(["a.csv", "a.txt"]), TABLES)
    | st.tuples(st.just("a.html"), PAGES)
    | st.tuples(st.just("a.json"), VALUES.map(json.dumps))
)
@example(("a.html", "<![x["))
@example(("a.json", '{"columns": true, "data": [1]}'))
@example(("a.json", '{"text": {"a": "b"}, "data": []}'))
def test_no_library_error_reaches_the_user(tmp_path_factory, file):
    name, content = file
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(content, "utf-8")
    try:
        batch = read(path)
    except (ValueError, TypeError) as error:
        origin = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
        assert "readers" in Path(origin.filename).parts
        assert origin.line.startswith("raise")
    else:
        assert len(batch.metadata) == len(batch)


def test_a_field_whose_keys_are_data_stays_one_column():
    records = [{"text": "a", "paper": {"year": 2020, "index": {f"word{n}": [n]}}} for n in range(2000)]
    metadata = read(records).metadata
    assert metadata.iloc[7].to_dict() == {"paper.year": 2020, "paper.index": {"word7": [7]}}


def test_records_with_no_fields_in_common_are_refused():
    with pytest.raises(ValueError, match="few in common"):
        read([{f"ticket {n}": "a text"} for n in range(2000)])


def test_a_field_may_be_nested_in_one_record_and_dotted_in_another():
    assert read([{"post": {"body": "a"}}, {"post.body": "b"}]).texts.to_pylist() == ["a", "b"]


@pytest.mark.parametrize(
    "page",
    ["<div>" * 5000 + "one<p>two", "<html><body>one</body></html>two", "<svg/>one<![if x]><p>two"],
    ids=["deep", "after the end", "odd tags"],
)
def test_a_broken_page_loses_no_words(tmp_path, page):
    (tmp_path / "a.html").write_text(page)
    assert read(tmp_path / "a.html").texts.to_pylist() == ["one\ntwo"]
