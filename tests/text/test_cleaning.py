import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.reading import words

NOISE = [
    "a.b@example.com",
    "jürgen@example.de",
    "https://example.com/a_(b)/c?d=1,2&e=f",
    "www.example.com/page",
    r"$\alpha+beta$",
    r"rate_{max,min}",
    r"\sum_i",
    "<br/>",
    "&nbsp;",
    r"\newline",
]


@pytest.mark.parametrize("noise", NOISE)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("我的银行卡被拒绝了", "请尽快退款"),
        ("我的银行卡被拒绝了（", "）。请尽快退款"),
        ("カードが拒否されました", "返金してください"),
        ("รถไฟมาถึงสถานี", "อากาศหนาว"),
        ("card,declined,", ",refund"),
        ("карта—", "—возврат"),
        ("카드(", ")환불"),
    ],
)
def test_noise_takes_nothing_of_the_unspaced_text_around_it(before, noise, after):
    assert words(before + noise + after) == words(f"{before} {after}") != []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5/month,$50/year", ["month", "year"]),
        ("价格$5，运费$2", ["价格", "运费"]),
        ("$a$,words,$b$", ["words"]),
        ("[manual](https://example.com/a),page", ["manual", "page"]),
        ('<a href="https://example.com">manual</a>', ["href", "manual"]),
        ("https://de.example.org/wiki/Köln", []),
        ("caf&eacute; &#22825;&#x6C17; don&#39;t bills&notes;", ["café", "天気", "bills", "notes"]),
        ("L'élection qu'Anne dell'anno l’hôtel", ["élection", "Anne", "anno", "hôtel"]),
        ("Dell's quest's UN's O'Brien c'mon", ["Dell", "quest", "UN", "O'Brien", "c'mon"]),
    ],
)
def test_only_the_noise_itself_is_dropped(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("repeated", "expected"),
    [
        ("<td>cell</td>", ["cell"]),
        ("\\dir/file", ["file"]),
        ("a@b.org,cell,", ["cell"]),
        ("\u0323\u0301", []),
    ],
)
def test_a_long_unspaced_run_is_read_whole(repeated, expected):
    assert words(f"first,{repeated * 10_000},last") == ["first", *expected * 10_000, "last"]


@given(st.lists(st.sampled_from([*NOISE, *"\\$@<>&#;{}^_'-天アก한\u0301\x00\x01\n "]) | st.text(max_size=2)))
def test_nothing_reaches_past_a_space(fragments):
    found = words(f"first {''.join(fragments)} last")
    assert (found[0], found[-1]) == ("first", "last")


def test_an_opening_notice_does_not_take_a_short_chinese_sentence_for_its_owner():
    assert words("© 2020 请尽快退款。") == words("请尽快退款")
