import re
import unicodedata
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from tie_widget.text.detection import detect
from tie_widget.text.languages import resolve, segment, stem, stop_words
from tie_widget.text.scripts import UNSPACED

SENTENCES = {
    "english": "The train to the coast is late and it will not stop at the stations that are closed",
    "german": "Der Zug ist nicht pünktlich und die Fahrgäste warten mit dem Gepäck auf eine Ansage",
    "french": "Le train est en retard et les voyageurs attendent sur le quai avec des valises pour une heure",
    "spanish": "El tren del sur no llega y los viajeros esperan en la vía por una hora con las maletas",
    "portuguese": "O comboio não chegou e os passageiros esperam na estação com uma mala do hotel em Lisboa",
    "italian": "Il treno non arriva e i viaggiatori della stazione sono qui per un guasto che dura",
    "dutch": "De trein is niet op tijd en het zit vol met reizigers die een kaartje voor Ede",
    "swedish": "Tåget är inte i tid och jag har väntat på ett besked om att det ska gå från Malmö",
    "finnish": "Juna on myöhässä ja se ei pysähdy asemalla mutta matkustajat ovat myös odottaneet",
    "polish": "Pociąg nie jest punktualny ale ludzie czekają na peronie od rana i wiedzą że to się zdarza",
    "turkish": "Bu tren çok geç geldi ve yolcular bir saat daha beklemek için peronda kaldı",
    "russian": "Поезд не пришёл по расписанию но он был на станции и это всё что известно из новостей",
    "ukrainian": "Потяг не прибув до станції але це все що відомо про його рух та від диспетчера",
    "greek": "Το τρένο δεν είναι στην ώρα του και οι επιβάτες περιμένουν για την ανακοίνωση",
    "arabic": "وصل القطار إلى المحطة في الصباح مع عدد من الركاب على متنه",
    "persian": "این قطار از تهران به مشهد رفت و مسافران را در ایستگاه با تاخیر پیاده کرد",
    "hindi": "रेल स्टेशन पर देर से आई और यात्रियों को एक घंटे की प्रतीक्षा करनी पड़ी है",
}


def counts(text, times=1):
    return Counter({word: count * times for word, count in Counter(text.lower().split()).items()})


@pytest.mark.parametrize("language", SENTENCES)
def test_one_sentence_tells_its_language(language):
    assert detect(counts(SENTENCES[language])) == (language,)


@pytest.mark.parametrize("language", ["german", "french", "spanish", "russian", "hindi"])
def test_a_few_foreign_documents_are_noticed_after_the_main_language(language):
    assert detect(counts(SENTENCES["english"], 100) + counts(SENTENCES[language])) == ("english", language)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "card declined refund pending",
        "what to do by friday",
        "de Sitter vacua van der Waals forces",
        SENTENCES["english"] * 9 + " et al de la Vega in Los Angeles with su sin MIT die μm",
    ],
)
def test_names_and_keywords_are_no_evidence_of_another_language(text):
    assert detect(counts(text)) == ("english",)


@pytest.mark.parametrize(
    ("text", "language"),
    [("天気 雨 下がり 電車", "japanese"), ("天气 火车 车站", "chinese"), ("поезд вокзал", "russian")],
)
def test_without_function_words_the_script_decides(text, language):
    assert detect(counts(text)) == (language,)


@pytest.mark.parametrize("language", sorted(set(Stemmer.algorithms()) - {"porter", "dutch_porter"}))
def test_every_snowball_language_has_stop_words_spelt_as_the_tokenizer_spells(language):
    words = stop_words((resolve(language),))
    assert len(words) > 30
    assert all(word == unicodedata.normalize("NFKC", word).lower() for word in words)


def test_names_and_codes_are_accepted_in_any_case():
    assert {resolve(name) for name in ("de", "DE", "German", " german ", "de_AT")} == {"german"}
    with pytest.raises(ValueError, match=r"'klingon'.*english, esperanto"):
        resolve("klingon")


def test_content_words_are_not_stop_words():
    content = {
        "computer",
        "system",
        "research",
        "fire",
        "interest",
        "bill",
        "top",
        "back",
        "trabajo",
        "жизнь",
    }
    stopped = stop_words(("english", "spanish", "russian"))
    assert not content & stopped
    assert {"the", "doesn't", "también", "который"} <= stopped


def test_each_word_is_stemmed_in_the_language_of_its_script():
    words = ["häuser", "поездами", "μηχανές", "電車"]
    assert stem(words, ("russian", "german", "english")) == ["haus", "поезд", "μηχαν", "電車"]
    assert stem(["파일을", "파일에서", "파일", "국가"], ("korean",)) == ["파일", "파일", "파일", "국가"]
    assert stem(["trains"], ("japanese",)) == ["train"]


@given(
    st.lists(st.text(st.characters(categories=["L", "M"]), min_size=1)), st.sampled_from(sorted(SENTENCES))
)
def test_a_stem_is_never_empty_and_does_not_depend_on_the_other_words(words, language):
    stems = stem(words, (language,))
    assert all(stems)
    assert stems == [stem([word], (language,))[0] for word in words]


@pytest.mark.parametrize(
    ("run", "words"),
    [
        ("駅で電車の切符を買いました", ["駅", "電車", "切符", "買い"]),
        ("クレジットカードとりんご", ["クレジットカード", "りんご"]),
        ("我们的火车已经到了北京", ["火车", "北京"]),
        ("レイヤーを選択", ["レイヤー", "選択"]),
        ("数据库的图层", ["数据库", "图层"]),
        ("น้ำและอากาศ", ["น้ำ", "อากาศ"]),
    ],
)
def test_unspaced_scripts_give_whole_words_and_no_particles(run, words):
    run = unicodedata.normalize("NFKC", run)
    assert re.fullmatch(f"{UNSPACED}+", run)
    assert pc.match_substring_regex(pa.array([run]), f"^{UNSPACED}+$")[0].as_py()
    assert segment(run) == words


def test_spaced_scripts_and_punctuation_are_not_segmented():
    assert not re.search(UNSPACED, "abc мир 한국어 हिन्दी 。、・")


def test_a_small_batch_brings_a_language_by_its_function_words_but_not_by_its_script():
    assert detect(counts("my car is in the shop"), ("french",)) == ("french", "english")
    assert detect(counts("привет wifi"), ("french",)) == ("french",)
