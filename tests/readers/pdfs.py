"""Small PDF files. Readers rebuild the table of offsets, so they have none."""

FONT = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica"


def pdf(*lines):
    """One page."""
    return book([lines])


def book(pages, annotations="", font=FONT, objects=""):
    """Each page is a list of lines. The annotations go on every page, and are the form's fields too."""
    kids = " ".join(f"{10 + 2 * number} 0 R" for number in range(len(pages)))
    parts = [
        "%PDF-1.4",
        f"1 0 obj <</Type /Catalog /Pages 2 0 R /AcroForm <</Fields [{annotations}]>> >> endobj",
        f"2 0 obj <</Type /Pages /Kids [{kids}] /Count {len(pages)}>> endobj",
        objects,
    ]
    for number, lines in enumerate(pages):
        drawn = " ".join(f"({line}) Tj T*" for line in lines)
        parts += [
            f"{10 + 2 * number} 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792]",
            f"/Contents {11 + 2 * number} 0 R /Annots [{annotations}]",
            f"/Resources <</Font <</F <<{font}>> >> >> >> endobj",
            stream(11 + 2 * number, f"BT /F 10 Tf 12 TL 72 740 Td {drawn} ET"),
        ]
    return "\n".join([*parts, "trailer <</Root 1 0 R>>", "%%EOF"])


def stream(number, content):
    return f"{number} 0 obj <</Length {len(content)}>> stream\n{content}\nendstream endobj"
