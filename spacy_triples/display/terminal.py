"""Tables of triples, scores and corpus statistics for a terminal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from ..formats.output import Piece

_ROWS_AT_ONCE = 100
_LISTED = 10
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], stream: TextIO | None = None
) -> None:
    """Numbers go to the right. Text is shown as it is, never read as markup or escape codes."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for i, name in enumerate(header):
        is_number = bool(rows) and not isinstance(rows[0][i], str)
        table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_show(cell)) for cell in row))
    console = Console(file=stream)
    if not console.is_terminal:
        console.width = 500
    console.print(table, "")


def _show(cell: Any) -> str:
    return f"{cell:.2f}" if isinstance(cell, float) else printable(" ".join(str(cell).split()))


def printable(text: str) -> str:
    """`text` without the characters that a terminal would act on."""
    return _CONTROL.sub("\ufffd", text)


def write_triples(pieces: Iterable["Piece"], stream: TextIO) -> None:
    """A row for each fact of each sentence, however many mentions it came through."""
    from ..formats.output import triple_rows  # imports spaCy, which other tables can do without

    def cells(row: dict[str, Any]) -> tuple[Any, ...]:
        subject, object_ = (_named(row[side]) for side in ("subject", "object"))
        status = row["qualifiers"].get("status")
        relation = f"{row['relation']} ({status})" if status else row["relation"]
        return row["doc"], subject, relation, object_, row["score"]

    rows = (cells(row) for piece in pieces for row in _distinct(triple_rows(piece)))
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        print_table(("Document", "Subject", "Relation", "Object", "Score"), some, stream)


def _distinct(rows: Iterable[dict[str, Any]]) -> Iterable[dict[str, Any]]:
    first: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in rows:
        entities = (row[side]["id"] or row[side]["start"] for side in ("subject", "object"))
        first.setdefault((row["sentence"], row["relation"], *entities), row)
    return first.values()


def _named(argument: dict[str, Any]) -> str:
    text, name = argument["text"], argument["name"]
    return text if name.split() == text.split() else f"{text} ({name})"


def print_scores(metrics: Mapping[str, Any]) -> None:
    """What `scoring.breakdown.break_down` gives, in percent."""
    for title, scores in score_groups(metrics).items():
        rows = (
            (name, *(100.0 * s[k] for k in "prf"), s["gold"], s["predicted"])
            for name, s in scores.items()
        )
        print_table((title, "P", "R", "F", "Gold", "Predicted"), rows)


def score_groups(metrics: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The groups of scores by title, without the classes that no text falls in."""
    groups = {
        "Relation": metrics["triples_per_relation"],
        "Overlap": metrics["triples_per_overlap"],
        "Triples in text": metrics["triples_per_count"],
        "Total": {"micro average": metrics["triples_total"]},
    }
    return {
        title: {name: score for name, score in scores.items() if score.get("texts", True)}
        for title, scores in groups.items()
    }


def print_corpora(corpora: Mapping[str, Mapping[str, Any]]) -> None:
    """What `scoring.inspection.describe_corpus` gives for each corpus, side by side."""
    totals = ("texts", "triples", "repeated_texts")
    rows = ([key.replace("_", " "), *(c[key] for c in corpora.values())] for key in totals)
    print_table(("", *corpora), rows)
    for title, key in (
        ("Relation", "relations"),
        ("Mention type", "types"),
        ("Texts by overlap", "overlap"),
        ("Texts by number of triples", "triples_per_text"),
    ):
        names = dict.fromkeys(name for corpus in corpora.values() for name in corpus[key])
        rows = ([name, *(c[key].get(name, 0) for c in corpora.values())] for name in names)
        print_table((title, *corpora), rows)


def print_unaligned(name: str, found: Mapping[str, Any]) -> None:
    """What `scoring.inspection.find_unaligned` gives: the counts and the first few."""
    triples, mentions = found["unaligned_triples"], found["unaligned_mentions"]
    print(f"{name}: {len(triples)} triple(s) and {len(mentions)} mention(s) could not be aligned.")
    if triples:
        print("They are not in the text, or cut a token. The triples still count against recall.")
        rows = ((item["text"], *item["gold"]) for item in triples[:_LISTED])
        print_table(("Text", "Subject", "Relation", "Object"), rows)
    if mentions:
        print_table(("Text", "Mention"), ((m["text"], m["gold"]) for m in mentions[:_LISTED]))


def print_leakage(leakage: Mapping[str, Any]) -> None:
    def listed(key: str) -> tuple[int, str]:
        return len(leakage[key]), ", ".join(map(str, leakage[key][:_LISTED]))

    rows = [
        ("dev texts that are also in train", *listed("shared_texts")),
        ("documents in both", *listed("shared_documents")),
        ("dev facts that are also in train", leakage["shared_facts"], f"of {leakage['dev_facts']}"),
        ("dev relations that train lacks", *listed("unseen_relations")),
    ]
    print_table(("Leakage", "Count", ""), rows)
