"""Users' text stays text in every format."""

import html
import re
import unicodedata

from exact.reports.cells import Cell, Figure, Formula

FORMULA_START = r"^\s*[=+@-]"
NUMBER = r"[+-]?[0-9][0-9.,/]*%?"
STEERING = "\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"

_IN_AN_ADDRESS = r'[^\s<>()|\\`"\u3000-\u303f\uff00-\uffef]'  # the ranges are East Asian stops
# Left as text, since compiling it would slow every command's start.
_WEB_ADDRESS = rf"""(?ix)(
        (?<![a-z0-9@./]) (?: https?:// | (?<!!) www\. )  # after a ! it would become a picture
        (?: {_IN_AN_ADDRESS} | \( {_IN_AN_ADDRESS}* \) )+  # brackets come in pairs
        (?<![.,:;!?'\]])  # what ends it belongs to the sentence
    )"""

_LATEX = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": r"\textasciigrave{}",
    "♠": r"$\spadesuit$",
    "♥": r"$\heartsuit$",
    "♦": r"$\diamondsuit$",
    "♣": r"$\clubsuit$",
}
# With no package, pdflatex sets Latin-1 but for the first of these, and the second besides.
_LATEX_LACKS = "«»ÐÞðþ"
_LATEX_KNOWS = "–—‘’“”…€ŁłŒœŠšŽžČčĆćŃńŚśŹźŻżŘřĚěŐőŰűĞğİıŞş"


def plain(cell: Cell) -> str:
    """Its text on one line, with nothing that steers a terminal or reverses the text."""
    text = re.sub(r"[\t\n\r\u2028\u2029]+", " ", str(cell))
    return re.sub(f"[\x00-\x1f{STEERING}]", lambda found: ascii(found[0])[1:-1], text)


def verbatim(line: str) -> str:
    """One line of a listing: as `plain` gives it, but with its tabs."""
    return "\t".join(map(plain, line.split("\t")))


def for_json(encoded: str) -> str:
    """JSON with the steering characters escaped that its writers leave as they are."""
    return re.sub(f"[{STEERING}]", lambda found: f"\\u{ord(found[0]):04x}", encoded)


def for_csv(cell: Cell) -> str:
    """Its text, after an apostrophe if a spreadsheet would otherwise run it as a formula."""
    if isinstance(cell, Figure) or re.fullmatch(NUMBER, str(cell)):
        return str(cell)
    text = plain(cell)
    return "'" + text if re.match(FORMULA_START, text) else text


def for_html(text: Cell) -> str:
    return html.escape(plain(text))


def _markdown_words(text: str) -> str:
    escaped = html.escape(text, quote=False)
    return re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", escaped)


def _markdown_link(address: str) -> str:
    if address.lower().startswith("www."):
        return f"[{_markdown_words(address)}](<http://{address}>)"
    return f"<{address}>"


def for_markdown(text: Cell) -> str:
    """Its text, escaped. A web address is marked as a link, or GitHub would link its escapes."""
    if isinstance(text, Formula):
        return f"`{text}`"
    parts = re.split(_WEB_ADDRESS, plain(text))  # words and addresses by turns
    return "".join(
        _markdown_link(part) if at % 2 else _markdown_words(part) for at, part in enumerate(parts)
    )


def for_latex(text: Cell) -> str:
    """Its text, escaped. A character that pdflatex has no glyph for becomes its code point."""
    if isinstance(text, Formula):
        return rf"$\displaystyle {text.latex}$\rule[-3ex]{{0pt}}{{7.5ex}}"

    def escaped(char: str) -> str:
        if char in _LATEX:
            return _LATEX[char]
        is_known = char in _LATEX_KNOWS or (char <= "\xff" and char not in _LATEX_LACKS)
        return char if is_known else f"(U+{ord(char):04X})"

    return "".join(map(escaped, unicodedata.normalize("NFC", plain(text)))).replace("--", "-{}-")
