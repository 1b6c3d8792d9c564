"""Sentence boundaries for text as people write it, where the pipeline has set none."""

import re
from collections.abc import Iterator

import numpy
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

Bounds = tuple[int, int]

# "[1]", "[a]" or "[citation needed]", straight after a word or a stop.
FOOTNOTE = r"\[(?<=\S.)(?:(?:note |nb )?\d{1,3}|[a-z](?=\]\W|\]\Z)|[a-z ]{4,20} needed)\]"
_CLOSERS = r"""["'”’»)\]」』）]*"""
_CANDIDATE = re.compile(
    rf"(?P<stop>[.!?…](?<![.!?…]{{2}})[.!?…]*+{_CLOSERS}(?:{FOOTNOTE})*+(?:\s++|(?=[\u4e00-\u9fff])))"
    rf"|(?P<wide>[。！？]++{_CLOSERS}\s*+)"
    r"|(?P<line>\n\s*+)"
)
_LONE_RETURN = re.compile(r"\r(?!\n)")
_BULLET = re.compile(r"[-*•·▪‣–—#>]+\s|\(?\d{1,2}[.)、]\s")
_PARAGRAPH_END = re.compile(r"(?:^|[\n.!?])\s*\n\Z|^\Z")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"""["'“‘(\[]*(\w*)""")
_DOTTED = re.compile(r"(\w{1,2}\.)+\w|[A-Z]")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These stand before a name or number, so they never end a sentence.
_PREFIXES = _words(
    "Mr Mrs Ms Messrs Mme Mlle Dr Prof Rev Fr Hon Sen Rep Gov Pres Gen Col Maj Capt Cmdr Lt Sgt "
    "Cpl Pvt Adm Brig Supt Det Insp Mt Ft Msgr vs v cf e.g i.e c ca b d approx"
)
# These end one only before a word that usually opens one.
_ABBREVIATIONS = _words(
    "Inc Corp Co Cos Ltd Bros Plc Jr Sr St Ave Blvd Rd Dept Univ Assn No Nos Vol Fig etc al pp "
    "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Ala Ariz Ark Calif Colo Conn Del Fla Ga "
    "Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash "
    "Wis Wyo"
)
_OPENERS = _words(
    "The A An He She It They We I His Her Its Their Our This That These Those There In On At But "
    "And However After Before When While Although As If Since For From By With Last Mr Mrs Ms Dr"
)
# A line that ends with one of these goes on.
_DANGLING = _words("a an the of in on at by for to and or with from as is was that")
_MIN_WRAP = 30


def sentence_bounds(doc: Doc) -> list[Bounds]:
    """The token range of each sentence: the pipeline's, if it has set them, and otherwise ours."""
    if not len(doc):
        return []
    if doc.has_annotation("SENT_START"):
        later = numpy.flatnonzero(doc.to_array(SENT_START)[1:] == 1) + 1
    else:
        later = numpy.searchsorted(
            doc.to_array(IDX), list(_starts(_LONE_RETURN.sub("\n", doc.text)))
        )
    edges = sorted({0, *later.tolist(), len(doc)})
    return list(zip(edges, edges[1:]))


def set_sentences(doc: Doc) -> None:
    """Make `doc.sents` work, unless it already does."""
    if len(doc) and not doc.has_annotation("SENT_START"):
        marks = numpy.full(len(doc), -1, dtype="int64")
        marks[[start for start, _ in sentence_bounds(doc)]] = 1
        doc.from_array([SENT_START], marks.view("uint64"))


def windows(start: int, end: int, size: int) -> list[Bounds]:
    """Cover a token range with pieces of at most `size` tokens that overlap by half."""
    if end - start <= size:
        return [(start, end)]
    return [(i, i + size) for i in (*range(start, end - size, max(size // 2, 1)), end - size)]


def _starts(text: str) -> Iterator[int]:
    """The character offset of every sentence but the first."""
    first = len(text) - len(text.lstrip())
    for match in _CANDIDATE.finditer(text, first):
        if match.lastgroup == "stop":
            ends = _ends_at_stop(text, match)
        else:
            ends = match.lastgroup == "wide" or _ends_at_line(text, match)
        if ends:
            yield match.end()


def _ends_at_stop(text: str, stop: re.Match[str]) -> bool:
    if stop[0].count("\n") > 1 or ("\n" in stop[0] and _BULLET.match(text, stop.end())):
        return True
    following = _NEXT_WORD.match(text, stop.end())[1]  # type: ignore[index]
    if not following or following[0].islower():
        return False
    before = text[max(stop.start() - 12, 0) : stop.start()]
    word = _LAST_WORD.search(before)[0]  # type: ignore[index]
    if stop[0][0] != ".":
        return word != "Yahoo" or following in _OPENERS
    if word in _PREFIXES:
        return False
    if word in _ABBREVIATIONS or _DOTTED.fullmatch(word):
        is_initial = len(following) == 1 and text.startswith(".", stop.end() + 1)
        return following in _OPENERS and not is_initial
    is_list_number = word.isdigit() and len(word) < 3 and before[: -len(word)][-1:] in ("", "\n")
    return not is_list_number


def _ends_at_line(text: str, newline: re.Match[str]) -> bool:
    """Whether a line break without a full stop ends a headline or an item, or is a hard wrap."""
    start, end = newline.span()
    if newline[0].count("\n") > 1 or _BULLET.match(text, end):
        return True
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start:start].rstrip()
    following = text[end : end + 200].partition("\n")[0].rstrip()
    if not line or not following or following[0].islower() or line[-1] in ",;-(，、；":
        return False
    words = line.split()
    if words[-1] in _DANGLING:
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    next_word = following.split()[0] if following.isascii() or " " in following else following[0]
    has_room = len(line) + 1 + len(next_word) < 0.8 * len(following)
    is_title = len(words) > 3 and all(not w.islower() or w in _DANGLING for w in words)
    is_short = len(line) < _MIN_WRAP and not any(w in _DANGLING or w.endswith("ed") for w in words)
    opens = next_word in _OPENERS - {"Mr", "Mrs", "Ms", "Dr", "I"}
    is_first = _PARAGRAPH_END.search(text[max(line_start - 8, 0) : line_start]) is not None
    return has_room or opens or (is_first and (is_title or (is_short and len(words) > 2)))
