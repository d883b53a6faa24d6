"""Turns a CSV file's bytes into text."""

import codecs
import re
import unicodedata

from tournaments.roster.table import BadRoster

#: What an organizer can choose when the guess is wrong.
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1250": "Central European (Windows-1250)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "Western European (Macintosh)",
    "cp850": "Western European (MS-DOS)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean",
}
_MARKS = {  # UTF-32's begin with UTF-16's, so they come first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_ADVICE = "Save the file as XLSX or CSV UTF-8, or choose its encoding."
_WORD = re.compile(r"[^\0-@\[-`{-\x7f\xa0‘’‚“”„«»–—…•·°№€´]+")


def decode(content: bytes, chosen: str = "") -> tuple[str, str]:
    """The text, and the encoding if that had to be guessed. Unicode is never overruled."""
    if encoding := _unicode_encoding(content) or chosen:
        return _strictly(content, encoding), ""
    first_doubts = []
    for encoding in ("cp1252", "cp1251"):
        text = content.decode(encoding, "replace")
        doubt = next((word for word in _WORD.finditer(text) if not _is_word(word[0])), None)
        if doubt is None:
            return text, encoding
        first_doubts.append(doubt.start())
    row = _row_after(text[: max(first_doubts)])
    raise BadRoster(f"Row {row} is in an encoding that can't be told for certain. {_ADVICE}")


def _unicode_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content.count(0) * 50 > len(content):
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        content.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def _strictly(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        row = _row_after(error.object[: error.start].decode(encoding, "replace"))
        name = ENCODINGS.get(encoding, error.encoding.upper())
        raise BadRoster(f"Row {row} isn't valid {name}. {_ADVICE}") from None


def _row_after(text: str) -> int:
    return len(re.findall(r"\r\n|\r|\n", text)) + 1


def _is_word(word: str) -> bool:
    """A wrong encoding mixes alphabets, symbols and capitals, or accents every letter."""
    if word.isascii():
        return True
    if len(word) > 100 or not word.isalpha():
        return False
    alphabets = {unicodedata.name(letter).split()[0] for letter in word}
    if alphabets == {"LATIN"} and len(word) > 1 and not any(map(str.isascii, word)):
        return False
    if alphabets - {"FEMININE", "MASCULINE"} not in ({"LATIN"}, {"CYRILLIC"}):
        return False
    # Only capitals outside ASCII count, since McDonald is a word.
    return word.replace("ß", "").isupper() or not any(
        letter.isupper() and not letter.isascii() for letter in word[1:]
    )
