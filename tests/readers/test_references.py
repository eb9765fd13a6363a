"""Literature searches. The records are made up, in the shapes that databases and managers write."""

import gzip
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.writing import assert_apart, texts
from tie_widget import Taxonomy, batches
from tie_widget.readers.reading import read

SAMPLES = Path(__file__).parents[1] / "inputs" / "samples"
TITLE, ABSTRACT = "Frost damage in the pear orchards of Åland", "Frost took 40% of the fruit. Fans halved it."
TEXT = f"{TITLE}\n\n{ABSTRACT}"

RIS = f"""TY  - JOUR
AU  - Müller, Ann
AU  - Berg, Bo
TI  - {TITLE}
AB  - Frost took 40% of the fruit.
Fans halved it.
PY  - 2021/03/04/
T2  - Pear Science
DO  - 10.1000/Pear_1
ER  -
"""
NUMBERED_RIS = f"""Record #1 of 1
Provider: A library

1.
TY  -  JOUR
A1  -  Müller, Ann
A1  -  Berg, Bo
T1  -  {TITLE}
N2  -  Frost took 40% of the fruit.
N2  -  Fans halved it.
Y1  -  2021//
JF  -  Pear Science
DO  -  https://doi.org/10.1000/Pear_1
ER  -

Link to the full text
"""
PUBMED = """
PMID- 90000001
STAT- MEDLINE
IS  - 0000-0000 (Print)
DP  - 2021 Mar-Apr
TI  - Frost damage in the pear orchards
      of Åland
LID - S0000-0000(21)00001-1 [pii]
LID - 10.1000/Pear_1 [doi]
AB  - Frost took 40% of the fruit.
      Fans halved it.
FAU - Müller, Ann
AU  - Müller A
FAU - Berg, Bo
AU  - Berg B
PT  - Journal Article
JT  - Pear Science
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
   Berg, B
AF Müller, Ann
   Berg, Bo
TI Frost damage in the pear orchards
   of Åland
SO Pear Science
AB Frost took 40% of the fruit.
   Fans halved it.
PY 2021
DI 10.1000/Pear_1
ER

EF"""
ENDNOTE = f"""%0 Journal Article
%A Müller, Ann
%A Berg, Bo
%T {TITLE}
%J Pear Science
%D 2021
%R 10.1000/Pear_1
%X {ABSTRACT}
"""
BIBTEX = r"""Scopus
EXPORT DATE: 4 March 2024

@string{ps = "Pear Science"}
@ARTICLE{ first:2021,
  Author = {M{\"u}ller, Ann and
    Berg, Bo},
  Title = "Frost damage in the \emph{pear} orchards of {\AA}land",
  Abstract = {{Frost took 40% of the fruit.
    Fans halved it.}},
  % checked by hand
  Journal = ps, Year = 2021,
  DOI = {10.1000/Pear\_1},
}
"""
EXPORTS = {
    "a.ris": RIS,
    "b.ris": NUMBERED_RIS,
    "c.nbib": PUBMED,
    "d.ciw": WEB_OF_SCIENCE,
    "e.enw": ENDNOTE,
    "f.bib": BIBTEX,
}


def ris(title, *, end="ER  - \n", **tags):
    return "".join(f"{tag}  - {value}\n" for tag, value in {"TY": "JOUR", "TI": title, **tags}.items()) + end


@pytest.fixture
def write(tmp_path):
    def written(name, content, **options):
        (tmp_path / name).write_text(content, **{"encoding": "utf-8", **options})
        return tmp_path / name

    return written


@pytest.mark.parametrize("name", ["pubmed_tagged.txt", "papers.ris"])
def test_a_search_gives_a_document_for_each_paper(name):
    tax = Taxonomy().fit(SAMPLES / name)
    assert tax.documents["text"].iloc[0].endswith("in nine orchards. Wind machines halved the loss of fruit.")
    assert tax.metadata[["authors", "year"]].to_numpy().tolist() == [
        ["Example, Ann", year] for year in (2021, 2022, 2023)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_same_paper(write, name, as_text, encoding):
    batch = read(write("a.txt" if as_text else name, EXPORTS[name], encoding=encoding, newline="\r\n"))
    assert (batch.ids, batch.texts.to_pylist(), batch.unread) == (["10.1000/pear_1"], [TEXT], ())
    [details] = batch.metadata[["authors", "year", "journal", "doi"]].to_numpy().tolist()
    assert details == ["Müller, Ann; Berg, Bo", 2021, "Pear Science", "10.1000/Pear_1"]


def test_other_fields_are_metadata_and_may_be_named(write):
    path = write("a.txt", PUBMED)
    assert read(path).metadata[["STAT", "DP"]].to_numpy().tolist() == [["MEDLINE", "2021 Mar-Apr"]]
    for name in ("Abstract", "AB"):
        batch = read(path, text=name, id="PMID")
        assert (batch.ids, batch.texts.to_pylist()) == (["90000001"], [ABSTRACT])
    with pytest.raises(ValueError, match=r"no column 'Summary'.*'title', 'abstract'"):
        read(path, text="Summary")


def test_a_record_without_its_first_or_last_line_is_kept(write):
    records = [ris("One", end=""), ris("Two"), "TI  - Three\nER  - \n", ris("Four", end="")]
    assert read(write("a.ris", "".join(records))).texts.to_pylist() == ["One", "Two", "Three", "Four"]


def test_tags_that_a_web_page_has_respaced_are_read(write):
    respaced = RIS.replace("  - ", " - ").replace("TI - ", "UK - x\nTI\xa0 – ").replace(" of ", "\xa0of  ")
    assert read(write("a.txt", respaced)).texts.to_pylist() == [TEXT]


def test_bibtex_entries_with_one_key_no_key_or_a_field_twice_are_kept(write):
    entries = "@misc{a, title={One}}\n@misc{a, title={Two}, note={x}, note={y}}\n@misc{\n title={Three}}"
    batch = read(write("a.bib", entries))
    assert (batch.texts.to_pylist(), batch.metadata["note"][1]) == (["One", "Two", "Three"], "x; y")


@pytest.mark.parametrize(
    "title", ["{Never {closed}", "{Closed} twice}", "{Closed} twice}, {x}", "{No comma}\n note={x}"]
)
def test_a_faulty_bibtex_entry_is_named_and_the_rest_are_read(write, title):
    entries = (
        f"@misc{{a, title={{One}}}}\n@misc{{b, title={title},\n year={{2020}}}}\n@misc{{c, title={{Two}}}}"
    )
    tax = Taxonomy().fit(write("a.bib", entries))
    assert {"One", "Two"} <= set(tax.documents["text"])
    assert list(tax.history[0].unread) == ["the entry at line 2 of a.bib"]


def test_latex_loses_its_commands_and_none_of_its_words(write):
    title = r"\texttt{Fast} \& \unknown{small}: 5\% of $\alpha$ by J.~Garc{\'\i}a, Fran\c{c}ois and \v Sulc"
    [text] = read(write("a.bib", f"@misc{{a, title={{{title}}}}}")).texts.to_pylist()
    assert text == "Fast & small: 5% of $α$ by J. García, François and Šulc"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ris", "<html>Please sign in</html>", "no record of RIS"),
        ("a.txt", "1. Pear Sci. 2021;1:1.\n\nFrost.\n\nPMID: 90000001", 'format "PubMed"'),
        ("a.txt", "Scopus\nEXPORT DATE: 4 March 2024\n\nBerg B.\nFrost", "as RIS"),
        ("a.txt", "Database: Embase\n\n<1>\nAccession Number\n  1\nTitle\n  Frost", "as RIS"),
    ],
)
def test_what_is_no_export_for_programs_is_refused(write, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(write(name, content))


def test_text_that_only_mentions_a_reference_is_read_as_before(write):
    lines = [*texts(10), "@misc{a, title={One}}"]
    assert read(write("a.txt", "\n".join(lines))).texts.to_pylist() == lines


def test_an_empty_export_is_an_empty_batch(write):
    tax = Taxonomy().fit(write("a.ris", RIS))
    assert tax.add(write("b.ris", "")).added == tax.add(write("b.txt", "FN Web\nVR 1.0\nEF")).added == 0


@pytest.mark.parametrize("given_as", [lambda paths: paths[0].parent, list, lambda paths: [*map(str, paths)]])
def test_a_paper_that_several_files_hold_counts_once(write, given_as):
    paths = [write(f"{name}.txt", content) for name, content in EXPORTS.items()]
    tax = Taxonomy().fit(given_as(paths))
    assert tax.documents["text"].tolist() == [TEXT]
    assert "5 of the records in these files repeated another" in str(tax.history[0])


def test_a_compressed_search_in_a_folder_is_no_single_document(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(PUBMED.encode()))
    assert read(tmp_path).texts.to_pylist() == [TEXT]


@pytest.mark.parametrize(("posts", "left_out"), [(1, "posts.csv"), (3, "search.ris")])
def test_papers_and_other_tables_are_not_mixed(write, tmp_path, posts, left_out):
    write("search.ris", ris("Frost") + ris("Late trains"))
    pd.DataFrame({"title": "Hi", "author": "Bo", "text": texts(posts)}).to_csv(tmp_path / "posts.csv")
    batch = read(tmp_path)
    assert (len(batch), list(dict(batch.unread))) == (max(posts, 2), [left_out])


def test_a_databases_table_goes_with_the_other_files(write, tmp_path):
    write("a.ris", ris(TITLE.upper() + ".", AU="Muller, A.", PY=2021, AB="[No abstract available]"))
    rows = [
        ["Müller A.; Berg B.", TITLE, 2021, ABSTRACT],
        ["Berg B.", "Late trains", 2020, "They were late."],
    ]
    table = pd.DataFrame(rows, columns=["Authors", "Article Title", "Publication Year", "Abstract"])
    table.to_csv(tmp_path / "b.csv", index=False)
    assert read(tmp_path).texts.to_pylist() == [
        f"{TITLE.upper()}.\n\n{ABSTRACT}",
        "Late trains\n\nThey were late.",
    ]


@pytest.mark.parametrize(
    "records",
    [
        [ris("Frost in orchards", DO="10.1000/meeting"), ris("Delays on railways", DO="10.1000/meeting")],
        [ris("Editorial", AU="Berg, B", PY=2021, IS=issue) for issue in (1, 2)],
        [ris("Introduction to the special issue", AU=author, PY=2021) for author in ("Berg, B", "Li, A")],
        [ris(TITLE, AU="Berg, B", PY=2021, DO=f"10.1000/{part}") for part in (1, 2)],
    ],
    ids=["one DOI", "short title", "other authors", "other DOIs"],
)
def test_papers_that_only_look_alike_stay_apart(write, records):
    assert len(set(read(write("a.ris", "".join(records))).ids)) == 2


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=1, max_size=12))
def test_each_paper_counts_once_with_or_without_its_doi(tmp_path_factory, listed):
    titles = texts(6)
    path = tmp_path_factory.mktemp("search") / "a.ris"
    path.write_text("".join(ris(titles[at], DO=f"10.1000/{at}" if doi else "") for at, doi in listed))
    assert read(path).texts.to_pylist() == list(dict.fromkeys(titles[at] for at, _ in listed))


def test_a_later_search_skips_the_known_papers_though_their_text_differs(write):
    tax = Taxonomy().fit(write("a.ris", RIS))
    change = tax.add(write("b.txt", PUBMED.replace("Fans", "Wind fans") + "\nPMID- 2\nTI  - Late trains"))
    assert (change.added, change.skipped, tax.documents["text"].iloc[0]) == (1, 1, TEXT)
    other = write("c.ris", ris("Delays on railways", DO="10.1000/pear_1"))
    assert (tax.add(other).added, tax.add(other).added) == (1, 0)


@pytest.mark.parametrize("text", [None, "abstract"])
def test_a_later_search_knows_a_paper_that_came_without_its_doi(write, text):
    tax = Taxonomy().fit(write("a.ris", RIS.replace("DO  - 10.1000/Pear_1\n", "")), text=text)
    [id] = tax.documents.index
    assert tax.add(write("b.txt", PUBMED)).added == 0
    tax.add(write("b.txt", PUBMED), on_existing="update")
    assert tax.metadata["doi"].to_dict() == {id: "10.1000/Pear_1"}


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["Editorial", TITLE, ""]), *[st.integers(0, 2)] * 3), min_size=1))
def test_a_search_that_is_added_again_adds_nothing(tmp_path_factory, listed):
    path = tmp_path_factory.mktemp("search") / "a.ris"
    records = [
        ris(title, DO=doi and f"10.1000/{doi}", IS=issue, AB="x " * size)
        for title, doi, issue, size in listed
    ]
    path.write_text("".join(records), "utf-8")
    assert Taxonomy().fit(path).add(path).added == 0


def test_a_column_of_the_users_that_is_called_paper_is_an_ordinary_id():
    tax = Taxonomy().fit([{"paper": "a", "text": "Ripe pears"}], id="paper")
    with pytest.raises(ValueError, match="another text"):
        tax.add([{"paper": "a", "text": "Ripe pears today"}])


def test_a_search_replays_by_year(write):
    records = [ris(f"Paper {at}", AB=text, PY=2020 + at // 30) for at, text in enumerate(texts(60))]
    first, second = batches(write("a.ris", "".join(records)), by="year")
    tax = Taxonomy().fit(first)
    assert (tax.add(second).added, tax.add(second).added) == (30, 0)
    assert_apart(tax, [at % 3 for at in range(60)])


def test_missing_abstracts_are_mentioned(write):
    assert "no abstract for 1 of 1 papers" in read(write("a.ris", ris("Frost"))).notes[0]


@pytest.mark.parametrize(
    ("title", "abstract"), [("Title", "Abstract"), ("Article Title", "Abstract"), ("TI", "AB")]
)
def test_for_a_table_of_papers_the_title_and_abstract_are_suggested(title, abstract):
    table = {header: texts(5, seed=len(header)) for header in ("Authors", title, abstract, "References")}
    with pytest.raises(ValueError, match=rf"pass text=\['{title}', '{abstract}'\]"):
        read(table)
