"""Text cut into the units that names are made of, whatever the tokeniser did."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from unicodedata import is_normalized, normalize

# A word, a Chinese character or a punctuation mark. Some editors save "ë" as two characters.
_LETTERS = r"[^\W\u3400-\u9fff]"
_UNIT = re.compile(rf"({_LETTERS}+(?:[\u0300-\u036f]{_LETTERS}*)*|\S)")
_MARGIN = 6


class Units:
    """The units of a text and their character offsets.

    `words` and `lower` end in empty strings, so looking a few units past either end is safe.
    """

    def __init__(self, text: str) -> None:
        parts = _UNIT.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.words = parts[1::2] + [""] * _MARGIN
        if not is_normalized("NFC", text):
            self.words = [normalize("NFC", word) for word in self.words]
        self.lower = list(map(str.lower, self.words))
        self.starts = offsets[0:-1:2]
        self.ends = offsets[1::2]

    def at(self, offset: int) -> int:
        """The index of the first unit that starts at or after a character offset."""
        return bisect_left(self.starts, offset)


@lru_cache(maxsize=2)
def split(text: str) -> Units:
    """The units of `text`. Every step asks for those of the same document, so they are kept."""
    return Units(text)


def name_key(name: str) -> str:
    """A name's units joined by spaces, so that spacing and line breaks do not count."""
    is_plain = name.isascii() and name.replace(" ", "").isalnum()
    return " ".join(name.split() if is_plain else _UNIT.findall(name))
