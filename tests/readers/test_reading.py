import pickle
import uuid

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.readers import cells
from tie_widget.readers.batch import ColumnError, Columns
from tie_widget.readers.reading import read

TEXTS = ["My card was declined again", "The refund has not arrived", "Where is my new card"]
TABLE = {"Ticket": ["007", "008", "009"], "Message": TEXTS, "Team": ["Cards", "Refunds", "Cards"]}


@pytest.mark.parametrize(
    "kind",
    [list, tuple, iter, np.array, pd.Series, pl.Series, pa.array, lambda texts: pa.chunked_array([texts])],
)
def test_any_sequence_of_strings_is_documents_without_ids(kind):
    batch = read(kind(TEXTS))
    assert (batch.texts.to_pylist(), batch.ids, batch.metadata.shape) == (TEXTS, None, (3, 0))
    assert isinstance(batch.texts, pa.LargeStringArray)


@pytest.mark.parametrize(
    "kind",
    [
        dict,
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        pa.table,
        pa.record_batch,
        lambda table: pd.DataFrame(table, dtype=object),
        lambda table: pd.DataFrame(table, dtype="category"),
        lambda table: pd.DataFrame(table).set_index("Ticket"),
        lambda table: pd.DataFrame(table).to_dict("records"),
    ],
)
def test_any_table_gives_texts_ids_and_the_other_columns(kind):
    batch = read(kind(TABLE), id="Ticket")
    assert (batch.texts.to_pylist(), batch.ids) == (TEXTS, TABLE["Ticket"])
    assert batch.metadata.to_dict("list") == {"Team": TABLE["Team"]}


def test_a_set_has_the_same_order_in_every_process():
    assert read(set(TEXTS)).texts.to_pylist() == sorted(TEXTS)


def test_a_mapping_gives_ids_and_texts():
    batch = read({"a": "one text", "b": "another"})
    assert (batch.ids, batch.texts.to_pylist()) == (["a", "b"], ["one text", "another"])


def test_missing_texts_are_empty_and_stray_numbers_are_spelt():
    batch = read(["a text", None, np.nan, pd.NA, 404, 7.0, "cut \ud83d"])
    assert batch.texts.to_pylist() == ["a text", "", "", "", "404", "7", "cut ?"]


@pytest.mark.parametrize(
    "docs", [42, None, b"bytes", [b"bytes"], [["some", "tokens"]], [1, 2], np.ones((3, 2))]
)
def test_what_is_not_text_is_refused(docs):
    with pytest.raises(TypeError, match=r"string|not text"):
        read(docs)


def test_several_text_columns_become_paragraphs():
    table = {"title": ["One", None, "Three"], "abstract": ["first", "second", None]}
    assert read(table, text=["title", "abstract"]).texts.to_pylist() == ["One\n\nfirst", "second", "Three"]


def test_the_callers_table_is_left_alone_and_later_edits_do_not_reach_the_batch():
    table = pd.DataFrame(TABLE | {"year": [1, 2, 3]}, index=[5, 5, 1])
    before = table.copy()
    batch = read(table, id="Ticket")
    pd.testing.assert_frame_equal(table, before)
    table.iloc[0, 3] = 99
    assert batch.metadata["year"].tolist() == [1, 2, 3]


def test_metadata_keeps_its_types_and_long_integers():
    table = pl.DataFrame({"text": ["a", "b"], "user": [2**60 + 1, None], "ok": [True, False]})
    metadata = read(table).metadata
    assert metadata["user"][0] == 2**60 + 1
    assert metadata["ok"].dtype == bool


@pytest.mark.parametrize(
    "others",
    [
        {"author": ["Ada Byron", "Al Khwarizmi", "Emmy Noether"]},
        {"url": [f"https://example.org/a/very/long/address/of/page/{n}" for n in range(3)]},
        {"queue": ["Cards and other payments"] * 3},
        {"when": [f"{n} March 2025 10:00" for n in range(3)]},
    ],
)
def test_the_text_column_is_obvious_beside_names_links_categories_and_dates(others):
    assert read(others | {"body": TEXTS}).columns.text == ("body",)


def test_the_text_column_is_obvious_in_a_script_without_spaces():
    table = {"担当": ["山田", "佐藤"], "本文": ["電車が駅に到着しました", "明日の天気は雨になります"]}
    assert read(table).columns.text == ("本文",)


def test_a_column_error_carries_the_choices():
    with pytest.raises(ColumnError, match="Did you mean id='Ticket'") as caught:
        read(TABLE, id="Tiket")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.columns, error.role) == (list(TABLE), "id")


def test_headers_that_differ_only_in_case_need_the_exact_name():
    table = {"Body": TEXTS, "body": TEXTS[::-1]}
    assert read(table, text="body").texts.to_pylist() == TEXTS[::-1]
    with pytest.raises(ColumnError, match="could mean"):
        read(table, text="BODY")


def test_repeated_and_layered_headers_get_names_of_their_own():
    assert list(read(pd.DataFrame([["a", 1, 2]], columns=["text", "n", "n"])).metadata) == ["n", "n (2)"]
    assert read(pd.DataFrame({("post", "body"): TEXTS, ("n", ""): 1})).columns.text == ("post.body",)


def test_numbered_columns_can_be_named_and_remembered():
    table = pd.DataFrame([[1, TEXTS[0], TEXTS[1]]])
    first = read(table, text=2, id=0)
    assert read(table, remembered=first.columns).texts.to_pylist() == [TEXTS[1]]


class TestIds:
    @pytest.mark.parametrize(
        ("given", "plain"),
        [
            (np.array([3, 1, 2], np.uint8), [3, 1, 2]),
            (pd.Series([3.0, 1.0, 2.0], index=[2, 1, 0]), [3, 1, 2]),
            (range(3), [0, 1, 2]),
            (["1", "2", "3"], ["1", "2", "3"]),
            ([1, "b ", 2.5], ["1", "b", "2.5"]),
            ([uuid.UUID(int=n) for n in range(3)], [str(uuid.UUID(int=n)) for n in range(3)]),
        ],
    )
    def test_are_plain_integers_or_strings(self, given, plain):
        ids = read(TEXTS, id=given).ids
        assert ids == plain
        assert list(map(type, ids)) == list(map(type, plain))

    def test_take_the_type_of_those_in_fit(self):
        assert read(TEXTS, id=[1, 2, 3], remembered=Columns(integer_ids=False)).ids == ["1", "2", "3"]
        assert read(TEXTS, id=["1", "02", "x"], remembered=Columns(integer_ids=True)).ids == [1, "02", "x"]

    def test_must_be_one_for_each_document(self):
        with pytest.raises(ValueError, match="2 values for 3 documents"):
            read(TEXTS, id=[1, 2])

    def test_cannot_name_a_column_of_a_plain_list(self):
        with pytest.raises(ValueError, match="plain texts"):
            read(TEXTS, id="Ticket")

    @given(st.lists(st.integers(0, 6), max_size=15))
    def test_a_repeated_row_is_dropped_and_the_rest_stay_aligned(self, numbers):
        table = {"id": numbers, "text": [f"text {n}" for n in numbers], "row": range(len(numbers))}
        batch = read(table, id="id")
        assert batch.ids == list(dict.fromkeys(numbers))
        assert batch.texts.to_pylist() == [f"text {n}" for n in batch.ids]
        assert batch.metadata["row"].tolist() == [numbers.index(n) for n in batch.ids]
        assert batch.repeats == len(numbers) - len(batch)
        assert (
            batch.kept is None if not batch.repeats else batch.kept.tolist() == batch.metadata["row"].tolist()
        )


class TestCategories:
    def test_columns_go_from_broad_to_narrow_and_stay_in_the_metadata(self):
        table = TABLE | {"Kind": ["Declined", None, " "]}
        batch = read(table, categories=["team", "kind"])
        assert batch.categories == [("Cards", "Declined"), ("Refunds",), ("Cards",)]
        assert {"Team", "Kind"} <= set(batch.metadata)

    def test_may_be_a_value_or_a_path_for_each_document(self):
        assert read(TEXTS, categories=["TCP/IP", ("A", "B"), None]).categories == [
            ("TCP/IP",),
            ("A", "B"),
            (),
        ]
        assert read(TABLE, categories=["x", "y", "x"]).categories == [("x",), ("y",), ("x",)]
        assert read(TEXTS, categories=np.array([0, 1, np.nan])).categories == [("0",), ("1",), ()]

    def test_may_be_a_table_of_their_own(self):
        levels = pd.DataFrame({"a": ["A", "A", "B"], "b": ["x", "y", "z"]})
        assert read(TEXTS, categories=levels).categories == [("A", "x"), ("A", "y"), ("B", "z")]

    def test_can_be_given_to_a_batch_that_was_read_without(self):
        batch = read(read(TABLE, id="Ticket"), categories="team")
        assert (batch.ids, batch.categories[1]) == (TABLE["Ticket"], ("Refunds",))

    def test_a_misspelt_column_is_not_taken_for_values(self):
        with pytest.raises(ColumnError, match="'Teem'"):
            read(TABLE, categories=["Teem"])


class TestRememberedColumns:
    COLUMNS = Columns(("Message",), "Ticket", ("Team",), False)

    def test_are_used_whatever_their_case(self):
        batch = read({name.upper(): column for name, column in TABLE.items()}, remembered=self.COLUMNS)
        assert (batch.ids, batch.categories[1]) == (TABLE["Ticket"], ("Refunds",))

    def test_do_not_get_in_the_way_of_a_plain_list(self):
        batch = read(TEXTS, remembered=self.COLUMNS)
        assert (len(batch), batch.ids, batch.categories) == (3, None, None)

    def test_a_table_without_categories_is_left_to_be_routed(self):
        assert read(pd.DataFrame(TABLE).drop(columns="Team"), remembered=self.COLUMNS).categories is None

    @pytest.mark.parametrize(("column", "role"), [("Ticket", "id"), ("Message", "text")])
    def test_a_table_without_the_ids_or_the_text_is_refused(self, column, role):
        with pytest.raises(ColumnError, match=f"no column '{column}', which gave the {role} in fit"):
            read(pd.DataFrame(TABLE).drop(columns=column), remembered=self.COLUMNS)

    @pytest.mark.parametrize("empty", [[], pd.DataFrame(), pd.DataFrame(TABLE)[:0], pl.DataFrame()])
    def test_an_empty_batch_needs_none(self, empty):
        assert len(read(empty, remembered=self.COLUMNS)) == 0


def test_a_document_past_the_limit_is_refused_by_row(monkeypatch):
    monkeypatch.setattr(cells, "MAX_DOCUMENT_BYTES", 30)
    assert len(read(TEXTS)) == 3
    with pytest.raises(ValueError, match=r"row 1 .* the limit"):
        read(["short", "long " * 10])


def test_taking_twice_still_points_into_the_input():
    batch = read(TABLE, id="Ticket", categories="Team").take([2, 1]).take([1])
    assert (batch.ids, batch.kept.tolist(), batch.categories) == (["008"], [1], [("Refunds",)])
