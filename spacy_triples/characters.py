"""One standard form for each character of a language that is written without spaces.

Word segmenters disagree with each other and cut through names, so such a language's rules, lists
and weights are made for one token a character, in one script. A language asks for this by having
`lang/<code>/fold.tsv`.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def _fold_table(lang: str) -> Mapping[int, str]:
    path = Path(__file__).parent / "lang" / lang / "fold.tsv"
    rows = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {ord(row[0]): row[2] for row in rows if not row.startswith("# ")}


def reads_characters(lang: str) -> bool:
    """Whether the language's data is made for the character view."""
    return bool(_fold_table(lang))


def fold(text: str, lang: str) -> str:
    """`text` in the language's standard characters, at the same length."""
    table = _fold_table(lang)
    return text.translate(table) if table else text
