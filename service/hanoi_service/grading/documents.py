"""Files that are handed in where plain text is wanted. Each message says what to hand in."""

PDF = "This is a PDF. Hand in the moves as a plain text file."
DOCUMENT = (
    "This is a word processor's document or a workbook. Hand in the moves as a plain text file, "
    "or a table as CSV."
)
PACKED = "This is a zip, a document or a workbook. Hand in the moves as a plain text file."

# As `decoded` gives them. Office's older files begin with D0 CF 11, which is not UTF-8.
_SIGNATURES = {"%PDF-": PDF, "{\\rtf": DOCUMENT, "\ufffd\ufffd\x11": DOCUMENT, "PK\3\4": PACKED}


def document_in(text: str) -> str | None:
    """What to say of a text that begins as a PDF or another document does."""
    return next((said for start, said in _SIGNATURES.items() if text.startswith(start)), None)
