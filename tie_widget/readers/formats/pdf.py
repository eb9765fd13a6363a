"""PDF files that have text in them, read by PDFium."""

import ctypes
import re
from contextlib import closing
from pathlib import Path
from threading import Lock
from typing import Any

from ..pages import PAGE_BREAK, without_running_lines
from . import import_extra

SUFFIXES = (".pdf",)

_PDFIUM = Lock()  # it crashes if two threads call it at once, even for different files
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")


def read_document(path: Path) -> str:
    printed, typed = [], []
    # Whatever stayed open here, the garbage collector would close without the lock.
    with _PDFIUM, import_extra("pypdfium2", "PDF").PdfDocument(path) as pdf:
        pdf.init_forms()
        for page in pdf:
            with closing(page):
                printed.append(_printed(page))
                typed.append(_typed(page))
    pages = zip(without_running_lines(printed), typed, strict=True)
    text = PAGE_BREAK.join("\n".join([body, *answers]).strip() + "\n" for body, answers in pages)
    if not re.search(r"[^\W\d_]", text):
        raise ValueError("it has no text, and may be a scan that needs OCR")
    return text


def _printed(page: Any) -> str:
    with closing(page.get_textpage()) as letters:
        text = letters.get_text_range()
    if _RIGHT_TO_LEFT.search(text):
        text = _printed_right_to_left(page)
    # PDFium marks a hyphen at the end of a line, and has already joined the two lines.
    return text.replace("\x02", "").replace("\ufffe", "")


def _printed_right_to_left(page: Any) -> str:
    """PDFium spells a word backwards if its letters are marked with their "actual text", as browsers do.

    It also turns round lam and alef where they are drawn as one glyph.
    """
    from pypdfium2 import raw

    def in_order(pair: re.Match[str]) -> str:
        alef = raw.FPDFText_GetCharIndexFromTextIndex(letters, pair.start())
        is_one_glyph = letters.get_charbox(alef) == letters.get_charbox(alef + 1)
        return pair[0][::-1] if is_one_glyph else pair[0]

    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        for _ in range(raw.FPDFPageObj_CountMarks(drawn)):
            raw.FPDFPageObj_RemoveMark(drawn, raw.FPDFPageObj_GetMark(drawn, 0))
    with closing(page.get_textpage()) as letters:
        return _ALEF_LAM.sub(in_order, letters.get_text_range())


def _typed(page: Any) -> list[str]:
    """What was filled into a form's fields, or typed onto the page."""
    from pypdfium2 import raw

    answers = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_FREETEXT:
            answers.append(_string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))
        elif kind == raw.FPDF_ANNOT_WIDGET and _holds_words(page.formenv, annotation):
            answers.append(_string(raw.FPDFAnnot_GetFormFieldValue, page.formenv, annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return [answer for answer in answers if answer]


def _holds_words(form: Any, field: Any) -> bool:
    """A tick box holds only "Off" or a code, and a password is not for showing."""
    from pypdfium2 import raw

    kinds = raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX
    if raw.FPDFAnnot_GetFormFieldType(form, field) not in kinds:
        return False
    return not raw.FPDFAnnot_GetFormFieldFlags(form, field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD


def _string(function: Any, *arguments: Any) -> str:
    """PDFium is asked twice for a string: for its size, and then to write it."""
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    function(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", errors="replace").rstrip("\0")
