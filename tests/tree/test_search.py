import pytest

from tie_widget import Taxonomy

TEXTS = {
    "serial": "a serial RS-232 cable",
    "post": "an RS-422 cable by post, from sales@example.com",
    "radio": "a serial on the radio",
    "net": "a neural network and a cable",
    "fish": "to be or not to be in a fishing net",
    "gone": "a serial RS-232 cable for the radio",
}


@pytest.fixture(scope="module")
def tax():
    tax = Taxonomy().fit(TEXTS)
    tax.remove("gone")
    return tax


def in_explorer(tax, query):
    explorer = tax.explore()
    explorer._narrowed = {"query": query}
    return list(explorer.selected_documents)


@pytest.mark.parametrize(
    ("query", "complete", "partial"),
    [
        ("the serial cables", {"serial"}, {"post", "radio", "net"}),
        ("cable 232", {"serial"}, {"post", "net"}),
        ("422", {"post"}, set()),
        ("cable sales@example.com", {"post"}, {"serial", "net"}),
        ("cab", {"serial", "post", "net"}, set()),
        ("neural net", {"net"}, {"fish"}),
        ("net", {"net", "fish"}, set()),
        ("not to be", {"fish"}, set()),
        ("radio cable", set(), {"serial", "post", "radio", "net"}),
        ("gone", set(), set()),
        ("able", set(), set()),
        ("the cables ser", {"serial"}, {"post", "net"}),
        ("zebra", set(), set()),
    ],
)
def test_python_lists_first_what_the_explorer_finds(tax, query, complete, partial):
    found, shown = tax.search(query), in_explorer(tax, query)
    assert set(shown) == complete
    assert set(found.index[: len(shown)]) == complete
    assert set(found.index[len(shown) :]) == partial
    assert found["score"].is_monotonic_decreasing
    assert found["score"].between(0, 1).all()


def test_the_document_with_the_query_for_its_id_comes_first(tax):
    assert tax.search(" net ").index.tolist() == ["net", "fish"]
    assert Taxonomy().fit(["1 apple", "pears"]).search("1").index.tolist() == [1, 0]


def test_a_blank_query_finds_nothing(tax):
    assert tax.search("  ").empty


def test_a_query_may_be_in_any_language_of_the_corpus():
    french = ["Le train est en retard car il neige sur les voies", "Une voiture est dans la rue pour un mois"]
    tax = Taxonomy().fit([*french * 3, "The red car is in the street and it was for sale", "a red bus"])
    assert tax.search("car").index.tolist() == [6]
    assert in_explorer(tax, "red cars") == in_explorer(tax, "red car") == [6]
    assert tax.search("la voiture").index.tolist() == [1, 3, 5]
