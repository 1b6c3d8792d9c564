"""Views: copies of a Doc with better tokens to read, and the way back from them.

A view's text has the length of its Doc's, so the two share character offsets.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy
from spacy.attrs import (
    DEP,
    ENT_IOB,
    HEAD,
    IDX,
    LEMMA,
    LENGTH,
    MORPH,
    NORM,
    POS,
    SENT_START,
    SPACY,
    TAG,
)
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from .characters import fold, reads_characters
from .mention import get_mentions, set_mentions
from .sentences import FOOTNOTE
from .triple import Triple, add_triples, get_predicted, replace_predicted

# The dependency label that ties the pieces of a word to the one that stands for it.
PIECE = "goeswith"
# spaCy passes over the whole Doc for each token that it splits. This bounds splits times tokens.
MAX_SPLIT_WORK = 50_000_000

_FOOTNOTES = re.compile(FOOTNOTE)
# The dash of "(1867–1934)" and "(7 May 1867–4 July 1934)".
_LIFESPAN_DASH = re.compile(r"[–—](?<=\d{4}.)(?=(?:\d\d?\s\w{3,9}\s)?\d{4}\s?[),;])")
_OUTSIDE = 2  # as ENT_IOB has it


def character_view(doc: Doc) -> Doc:
    """A folded copy of `doc` with one token a character, and its annotations but not its triples.

    The last character of each word takes the word's place in the parse, and has the whole word as
    its lemma.
    """
    text = fold(doc.text, doc.lang_)
    view, _ = _cut(doc, text, slice(None))
    if len(doc) and doc.has_annotation("DEP"):
        view.from_array([LEMMA], numpy.array(_word_lemmas(doc, text), dtype="uint64"))
    return view


def plain_view(doc: Doc, tokenize: Callable[[str], Doc]) -> Doc:
    """`doc` with footnote marks blanked and lifespans cut in two, or `doc` itself if it has none.

    spaCy makes one token of "Cork.[1" and of "1867–1934", which hides a name and two dates.
    """
    text = doc.text
    notes = [match.span() for match in _FOOTNOTES.finditer(text)]
    cuts = {offset for dash in _LIFESPAN_DASH.finditer(text) for offset in dash.span()}
    if not (notes or cuts):
        return doc
    starts = doc.to_array(IDX).astype("int64")
    done = 0
    for start, end in notes:
        word = max(int(starts[starts.searchsorted(start, "right") - 1]), done)
        cuts.update((start, end, *(word + token.idx for token in tokenize(text[word:start]))))
        done = end
    view, pieces = _cut(doc, _FOOTNOTES.sub(lambda match: " " * len(match[0]), text), [*cuts])
    for column in (LEMMA, NORM, MORPH):
        view.from_array([column], (doc.to_array(column) * (pieces == 1)).repeat(pieces))
    add_triples(view, _move_triples(get_predicted(doc), view), "host")
    return view


def _cut(doc: Doc, text: str, cuts: list[int] | slice) -> tuple[Doc, numpy.ndarray]:
    """A Doc of `text`, with the annotations of `doc` and its tokens cut at more offsets.

    Also returns the number of pieces of each token.
    """
    starts, lengths, spaced = doc.to_array([IDX, LENGTH, SPACY]).astype("int64").T
    is_gap, is_edge = numpy.zeros((2, len(text) + 1), dtype=bool)
    is_gap[(starts + lengths)[spaced == 1]] = True
    is_edge[starts] = is_edge[cuts] = is_edge[-1] = True
    edges = numpy.flatnonzero(is_edge & ~is_gap)
    spaces = is_gap[edges[1:] - 1]
    words = [text[a:b] for a, b in zip(edges.tolist(), (edges[1:] - spaces).tolist())]
    view = Doc(doc.vocab, words, spaces.tolist())
    pieces = numpy.diff(edges.searchsorted(starts), append=len(view))
    if not len(doc):
        return view, pieces
    if doc.has_annotation("TAG") or doc.has_annotation("POS"):
        view.from_array([TAG, POS], doc.to_array([TAG, POS]).repeat(pieces, axis=0))
    if doc.has_annotation("DEP"):
        view.from_array([HEAD, DEP], _spread_parse(doc, pieces))
    else:
        _set_sentence_starts(view, _sentence_starts(doc))
    if doc.has_annotation("ENT_IOB"):
        is_set = (doc.to_array(ENT_IOB) > 0).astype("uint64")
        view.from_array([ENT_IOB], _OUTSIDE * is_set.repeat(pieces))
        view.set_ents(_move_all(doc.ents, view), default="unmodified")
    for name, group in doc.spans.items():
        view.spans[name] = _move_all(group, view)
    view.user_data.update(doc.user_data)
    view._.triples = []
    return view, pieces


def project(view: Doc, doc: Doc, owner: str = "triples", *, split_tokens: bool = True) -> None:
    """Move the mentions and triples found in `view` to `doc`, as the component `owner`.

    With `split_tokens`, a token that runs over the edge of an argument or of an outermost mention
    is split there. Otherwise the span widens to whole tokens.
    """
    triples, mentions = get_predicted(view), get_mentions(view)
    # Triples name their text, and are moved below. The rest is in offsets that both Docs share.
    view._.triples = []
    doc.user_data.update(view.user_data)
    needed = {(s.start_char, s.end_char) for t in triples for s in (t.subject, t.object)}
    needed.update(_outermost(mentions))
    if split_tokens and len(view) > len(doc):
        _split_at(doc, {offset for edges in needed for offset in edges})
    text, folded = doc.text, view.text
    spellings = {folded[a:b]: text[a:b] for a, b in sorted(needed, reverse=True)}
    kept = []
    for mention in mentions:
        span, edges = _move(mention, doc), (mention.start_char, mention.end_char)
        if edges in needed or edges == (span.start_char, span.end_char):
            kept.append(span)
            if (value := mention._.mention_value) is not None:
                span._.mention_value = value
            if (name := mention._.entity_name) is not None:
                span._.entity_name = spellings.get(name, name)
    set_mentions(doc, kept)
    if view.has_annotation("ENT_IOB"):
        doc.set_ents(filter_spans(_move_all(view.ents, doc)), default="unmodified")
    # A plain view began with the triples of earlier components, so its own replace them.
    write = add_triples if reads_characters(doc.lang_) else replace_predicted
    write(doc, _move_triples(triples, doc), owner)


def _move_triples(triples: Iterable[Triple], doc: Doc) -> list[Triple]:
    moved = (
        replace(t, subject=_move(t.subject, doc), object=_move(t.object, doc)) for t in triples
    )
    # Widening can make one span of two.
    return [triple for triple in moved if triple.key[:2] != triple.key[2:4]]


def _move(span: Span, doc: Doc) -> Span:
    if not len(span):  # which `char_span` cannot place
        i = int(doc.to_array(IDX).searchsorted(span.start_char))
        return Span(doc, i, i, span.label, kb_id=span.kb_id, span_id=span.id)
    moved = doc.char_span(
        span.start_char,
        span.end_char,
        span.label,
        span.kb_id,
        alignment_mode="expand",
        span_id=span.id,
    )
    assert moved is not None
    return moved


def _move_all(spans: Iterable[Span], doc: Doc) -> list[Span]:
    return [_move(span, doc) for span in spans]


def _outermost(mentions: Iterable[Span]) -> Iterable[tuple[int, int]]:
    reach = 0
    for mention in mentions:
        if mention.end_char > reach:
            reach = mention.end_char
            yield mention.start_char, reach


def _spread_parse(doc: Doc, pieces: numpy.ndarray) -> numpy.ndarray:
    """The HEAD and DEP columns of `doc` once each token is cut into so many pieces."""
    heads, deps = doc.to_array([HEAD, DEP]).T
    # The piece that stands for a token: its last character, or the word before a footnote mark.
    leads = numpy.cumsum(pieces) - (1 if reads_characters(doc.lang_) else pieces)
    head_leads = leads[numpy.arange(len(doc)) + heads.astype("int64")]
    piece = numpy.uint64(doc.vocab.strings.add(PIECE))
    targets = numpy.where(deps == piece, head_leads, leads).repeat(pieces)
    targets[leads] = head_leads
    parse = numpy.full((len(targets), 2), piece)
    parse[:, 0] = (targets - numpy.arange(len(targets))).view("uint64")
    parse[leads, 1] = deps
    return parse


def _word_lemmas(doc: Doc, text: str) -> list[int]:
    """For each character of each token, the word that ends there, or 0."""
    strings = doc.vocab.strings
    piece, lemmas, word = strings.add(PIECE), [], ""
    for start, length, dep in doc.to_array([IDX, LENGTH, DEP]).tolist():
        word += text[start : start + length]
        lemmas += [0] * length
        # A word that an earlier call split is read as one word again.
        if dep != piece:
            lemmas[-1], word = strings.add(word), ""
    return lemmas


def _sentence_starts(doc: Doc) -> numpy.ndarray | None:
    """The character offset of each sentence, if the Doc has sentences."""
    if not doc.has_annotation("SENT_START"):
        return None
    offsets, marks = doc.to_array([IDX, SENT_START]).T
    return offsets[marks == 1]


def _set_sentence_starts(doc: Doc, starts: numpy.ndarray | None) -> None:
    if starts is None:
        marks = numpy.zeros(len(doc), dtype="int64")
    else:
        marks = numpy.where(numpy.isin(doc.to_array(IDX), starts), 1, -1)
    marks[0] = 1
    doc.from_array([SENT_START], marks.view("uint64"))


def _split_at(doc: Doc, offsets: Iterable[int]) -> None:
    """Put a token boundary at each offset, keeping the parse, sentences, spans and tensor."""
    starts, lengths = doc.to_array([IDX, LENGTH]).astype("int64").T
    cuts: dict[int, list[int]] = {}
    ordered = sorted(offsets)
    for offset, i in zip(ordered, (numpy.searchsorted(starts, ordered, "right") - 1).tolist()):
        if 0 < offset - starts[i] < lengths[i]:
            cuts.setdefault(i, []).append(int(offset - starts[i]))
    if not cuts or len(cuts) * len(doc) > MAX_SPLIT_WORK:
        return
    groups = {name: list(group) for name, group in doc.spans.items()}
    pieces = numpy.ones(len(doc), dtype="int64")
    pieces[list(cuts)] += [len(inner) for inner in cuts.values()]
    parse = _spread_parse(doc, pieces) if doc.has_annotation("DEP") else None
    sentences, tags = _sentence_starts(doc), doc.to_array([TAG, POS])
    tensor, doc.tensor = doc.tensor, numpy.zeros((0,), dtype="float32")
    with doc.retokenize() as retokenizer:
        for i, inner in cuts.items():
            token, edges = doc[i], [0, *inner, lengths[i]]
            orths = [token.text[a:b] for a, b in zip(edges, edges[1:])]
            retokenizer.split(token, orths, heads=[(token, len(inner))] * len(orths))
    doc.from_array([TAG, POS], tags.repeat(pieces, axis=0))
    if parse is not None:
        doc.from_array([HEAD, DEP], parse)
    else:
        doc.from_array([HEAD], numpy.zeros(len(doc), dtype="uint64"))
        _set_sentence_starts(doc, sentences)
    doc.tensor = tensor.repeat(pieces.tolist(), axis=0) if len(tensor) == len(pieces) else tensor
    for name, spans in groups.items():
        for i, span in enumerate(spans):
            doc.spans[name][i] = _move(span, doc)
