"""Telling a column's heading from a short document, where nothing but its words can tell."""

import re

# A heading that is missing here becomes one more document, and the summary says so. A word too many loses
# a document that says only that.
_WORDS = """
    abstract abstracts answer answers article articles body comment comments complaint complaints content
    contents customer data description descriptions doc docs document documents feedback free full headline
    headlines id input message messages name note notes open paragraph post posts query question questions
    remark remarks response responses review reviews sentence sentences subject summary text texts ticket
    tickets title titles transcript tweet tweets user utterance value verbatim
    antwort antworten beschreibung freitext inhalt kommentar kommentare nachricht titel
    avis commentaire commentaires réponse réponses résumé texte titre
    comentario comentarios comentário descripción descrição mensagem mensaje respuesta resposta texto título
    commento commenti descrizione messaggio risposta testo antwoord bericht omschrijving opmerking tekst
    комментарий описание ответ отзыв сообщение текст
    内容 文本 标题 正文 评论 本文 テキスト コメント 回答 내용 텍스트
"""
_HEADING_WORDS = frozenset(_WORDS.split())
_MADE_BY_A_PROGRAM = re.compile(r"0|Q\d+|Column ?\d+|[^\W_]+(_[^\W_]+)+", re.IGNORECASE)  # pandas writes "0"


def is_usual_heading(cell: str) -> bool:
    """Whether this is what people and programs call a column of documents.

    >>> [is_usual_heading(cell) for cell in ("Customer feedback", "reviewText", "q3_why", "No comment")]
    [True, True, True, False]
    """
    if _MADE_BY_A_PROGRAM.fullmatch(cell.strip()):
        return True
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell).rstrip(": ").casefold().split()
    return bool(words) and _HEADING_WORDS.issuperset(words)
