"""Bytes to text, for a file that does not say how it was saved."""

import codecs
import re

from host_tools.dictionary.readers.limits import ListError
from host_tools.dictionary.report import Report

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\u202a-\u202e]")
# Left by copying from a terminal or a chat.
_COLOUR_OR_FENCE = re.compile(r"\x1b\[[\d;]*[mK]|```\w*(?=[\r\n]|$)")
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]")


def unicode_encoding(data: bytes) -> str | None:
    """Return the encoding that a byte-order mark gives, or that the zero bytes of bare UTF-16 show."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for low, high, encoding in ((even, odd, "UTF-16LE"), (odd, even, "UTF-16BE")):
        if 0 not in low and high.count(0) > 0.8 * len(high):
            return encoding
    return None


def binary_file_error(code: int, line: int) -> ListError:
    """Return the error for a control character in what is no known binary format."""
    return ListError(
        f"it is a binary file of no known kind, or damaged text: line {line:,} has the byte 0x{code:02X}."
    )


def decode(data: bytes, chosen: str | None, report: Report) -> str:
    """Return the text without its invisible marks."""
    encoding = unicode_encoding(data) or chosen or _eight_bit_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise ListError(
            f"it stops being {encoding} text{where}, so it is truncated, damaged or in another encoding. "
            "Save it again as UTF-8, or give --encoding."
        ) from None
    # DOS ended a text file with Ctrl-Z.
    text = _COLOUR_OR_FENCE.sub("", _INVISIBLE.sub("", text)).rstrip("\x1a")
    if control := _CONTROL.search(text):
        raise binary_file_error(ord(control[0]), text.count("\n", 0, control.start()) + 1)
    if encoding == "Windows-1252" and not chosen:
        letters = [char for char in text[:_SAMPLE] if char.isalpha()]
        if sum(not letter.isascii() for letter in letters) > 0.6 * len(letters):
            raise ListError("it is neither UTF-8 nor Windows-1252 text. Name its encoding with --encoding.")
        report.notes.append("it is not UTF-8, so Windows-1252 was assumed (--encoding names another)")
    report.read_as.append(encoding)
    return text


def _eight_bit_encoding(data: bytes) -> str:
    # UTF-8 with a bad byte must fail as UTF-8, rather than have all its accents misread.
    if _UTF8_LETTER.search(data) or b"\0" in data:
        return "UTF-8"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "Windows-1252"
    return "UTF-8"
