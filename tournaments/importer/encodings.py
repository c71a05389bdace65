"""Turns a file's bytes into text."""

import codecs
import re
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.importer.rows import Unreadable

_CENTRAL, _WESTERN = gettext_lazy("Central European"), gettext_lazy("Western European")
#: Those that a file cannot state, so that they have to be guessed.
LEGACY = {
    "windows-1250": _CENTRAL,
    "iso-8859-2": _CENTRAL,
    "cp852": _CENTRAL,
    "mac-latin2": _CENTRAL,
    "windows-1252": _WESTERN,
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
    "windows-1257": gettext_lazy("Baltic"),
    "windows-1254": gettext_lazy("Turkish"),
    "windows-1251": gettext_lazy("Cyrillic"),
    "windows-1253": gettext_lazy("Greek"),
    "windows-1255": gettext_lazy("Hebrew"),
    "windows-1256": gettext_lazy("Arabic"),
    "cp932": gettext_lazy("Japanese"),
    "gb18030": gettext_lazy("Chinese"),
    "big5": gettext_lazy("Chinese"),
    "cp949": gettext_lazy("Korean"),
}
ENCODINGS = {**dict.fromkeys(("utf-8", "utf-16-le", "utf-16-be"), "Unicode"), **LEGACY}

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SAMPLE_BYTES = 20_000
_LATIN, _PUNCTUATION = "a-zà-öø-ž", "\xa0–—„”“‘’«»…•°€§"
#: What a wrong encoding makes of a name, in small letters.
_MISSPELT = re.compile(
    rf"[^\0-\x7f\w{_PUNCTUATION}]|[¹²³¼½¾ªºµˇˆ]"  # a symbol
    rf"|[a-z][^\W\d_{_LATIN}]|[^\W\d_{_LATIN}][a-z]|[a-z][–—„“«»…•°€§][a-z]"  # foreign to its word
    "|[ćńśź][aeiouyóúí]|[bcdfghjkmpstvw][ćń]|ñ(?![aeiouáéíóú])"  # ń and ñ, or ć and æ, mistaken
    "|[a-z]þ(?!ó)|yý"  # Turkish ş and ı, read as Icelandic
)
_POLISH = re.compile(rf"[\0-\x7fąćęłńóśźż{_PUNCTUATION}]*")
#: UTF-8 that has been read as Windows-1250 or 1252, and bytes that could not be read at all.
GARBLED = re.compile("[ĹÅ][‚„›šĽş¼»]|Ä[…‡™]|Ăł|[ÃĂ][©¨¡±³¼¶¤§¸]|\ufffd")


def decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise Unreadable(_("There is no encoding “%(name)s”.") % {"name": encoding}) from None
    if text.count("\0") > 2:  # a stray one spoils only its row
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(_("This is not text. Save the list as XLSX or CSV."), line=line)
    return text


def guess(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content.count(0) > len(content) // 4:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    lines = [line for line in content.decode(errors="replace").splitlines() if not line.isascii()]
    if not lines or 2 * sum("\ufffd" in line for line in lines) < len(lines):
        return "utf-8"
    return _guess_legacy(content)


def sample(content: bytes, encoding: str) -> str:
    """The first words that depend on the encoding, by which a person can tell if it is right."""
    words = re.split(r'[\0-\x20,;|"]+', content[:_SAMPLE_BYTES].decode(encoding, "replace"))
    return ", ".join([word[:20] for word in words if not word.isascii()][:3]).lstrip("\ufeff")


def _guess_legacy(content: bytes) -> str:
    """A few names are too little for chardet's statistics alone, so spelling counts first."""
    import chardet  # few files need it, and its models are large

    lines = b"\n".join(line for line in content.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    ranked = chardet.detect_all(lines, ignore_threshold=True, include_encodings=LEGACY)
    odds = {codecs.lookup(r["encoding"]).name: r["confidence"] for r in ranked if r["encoding"]}

    def merit(encoding: str) -> tuple[int, bool, float]:
        text = lines.decode(encoding, "replace")
        mistakes = len(_MISSPELT.findall(text.replace("İ", "I").lower()))
        mistakes += sum(a.islower() and b.isupper() and b > "z" for a, b in pairwise(text))
        is_polish = encoding in ("windows-1250", "iso-8859-2") and _POLISH.fullmatch(text.lower())
        commonness = 1.3 if encoding == "windows-1252" else 1
        return -mistakes, bool(is_polish), commonness * odds.get(codecs.lookup(encoding).name, 0)

    return max(LEGACY, key=merit)
