import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.text.boilerplate import without_boilerplate

SHORT = "Bees dance to show where flowers are."
LONG = " ".join([SHORT] * 30)
OPENING = [
    "© 2020 Elsevier B.V.",
    "© 2019 The Authors. Published by Elsevier Ltd.",
    "© 2018, Springer-Verlag GmbH Germany, part of Springer Nature.",
    "Copyright © 2021 John Wiley & Sons, Ltd.",
]
CLOSING = [
    *OPENING,
    "(C) 2015 Elsevier Ltd. All rights reserved.",
    "Copyright 2019 IEEE.",
    "Copyright Springer Science 2012",
    "Crown Copyright (c) 2014 Published by Elsevier Inc.",
    "Published by Elsevier Inc.",
    "© Springer Nature Switzerland AG 2019. Alle Rechte vorbehalten.",
    "This article is protected by copyright. All rights reserved.",
    "(PsycINFO Database Record (c) 2016 APA, all rights reserved)",
    "© The Author(s) 2021. Published by Oxford University Press on behalf of the Society for Bee Research. "
    "All rights reserved. For permissions, please write to the journals office.",
]
MAIL = (
    "From: Ann <ann@example.org>\r\nTo: help@example.org\r\nX-Spam: 0\r\nSubject: RE: Fwd: Lost card\r\n"
    "\r\nPlease block it.\r\nSent from my iPhone\r\n-----Original Message-----\r\n"
    "On Mon, 3 Feb 2025 at 10:00, Help <help@example.org> wrote:\r\n> Which card?"
)


def words(*texts):
    return [" ".join(text.split()) for text in without_boilerplate(pa.array(texts, pa.string())).to_pylist()]


@pytest.mark.parametrize("notice", CLOSING)
@pytest.mark.parametrize("gap", [" ", "", "\n\n"])
def test_a_closing_notice_goes(notice, gap):
    assert words(SHORT + gap + notice, LONG + gap + notice) == [SHORT, LONG]


@pytest.mark.parametrize("notice", OPENING)
def test_an_opening_notice_goes_and_the_abstract_stays(notice):
    texts = [f"{title}{notice} {text}" for title in ("", "Bees\n\n") for text in (SHORT, LONG)]
    assert words(*texts) == [SHORT, LONG, f"Bees {SHORT}", f"Bees {LONG}"]


@pytest.mark.parametrize(
    "placeholder",
    [
        "[No abstract available]",
        "NO ABSTRACT",
        "Abstract not available.",
        "An abstract is not available for this content.",
        "No abstract is available for this article.",
        "This article does not have an abstract",
        "Abstract: none available",
        "Not Available",
        "No description provided.",
    ],
)
def test_a_placeholder_goes_and_a_title_above_it_stays(placeholder):
    assert words(placeholder, f"Bees\n\n{placeholder}") == ["", "Bees"]


def test_an_opening_notice_does_not_run_on_into_a_text_without_spaces():
    text = "蜜蜂用舞蹈告诉同伴花在哪里。" * 3
    assert words(f"© 2020 {text}") == [text]


def test_mail_keeps_its_subject_and_its_body():
    assert words(MAIL) == ["Lost card Please block it. > Which card?"]


@pytest.mark.parametrize("mark", ["-- \n", "--\n", "-- \r\n"])
def test_a_signature_goes(mark):
    body = "Bees dance to tell each other where the flowers are."
    assert words(f"{body}\n{mark}Dept. of Zoology\nCarpe diem", body) == [body, body]


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law is changing. Copyright holders disagree.",
        "We compare (a) 10, (b) 500 and (c) 2000 samples of honey.",
        "The footer still shows © 2019 Acme and not this year.",
        "There is no abstract notion of a hive.",
        "Not available in my country, why?",
        "エラーの表示は Not Available",
        "Published by hand, the leaflets spread.",
        "Path: a new planner for bees",
        "Hi\n--\nMy card has not arrived.",
        "-- \nMy card has not arrived.",
        "Cards\n-- \n" + "One more has not arrived.\n" * 20,
        "From: a history of prepositions\nWe trace the word.",
        "In his long and winding account of the voyage around the world, the naturalist wrote:",
    ],
)
def test_the_same_words_stay_where_they_are_the_topic(text):
    assert words(text, text) == [" ".join(text.split())] * 2


@given(
    st.lists(st.lists(st.sampled_from([*CLOSING, MAIL, SHORT, "To: é\n", "\n", "é", " ", ":"])).map("".join))
)
def test_each_text_is_cleaned_by_itself_and_stays_valid(texts):
    together = without_boilerplate(pa.array(["before", *texts], pa.large_string())[1:])
    together.validate(full=True)
    assert together.to_pylist() == [without_boilerplate(pa.array([text]))[0].as_py() for text in texts]
