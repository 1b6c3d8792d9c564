"""The Chinese stack's extractors on DuIE.

python -m benchmarks.chinese [DATA_FOLDER] [--part dev|test]
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
import typer
from spacy.language import Language

from scripts.zh.corpora import Passage, read_labelled, states
from spacy_triples.ensemble.weights import relation_group
from spacy_triples.schema import KBP

from .timing import print_table

EXTRACTORS = {"rules": "tokens", "generator": "generator", "classifier": "classifier"}


def accuracy(nlp: Language, passages: list[Passage]) -> Iterator[list[object]]:
    """Recall, and the share of the output that is listed, for the slots that a passage lists."""
    counts: Counter[tuple[str, str]] = Counter()
    for passage, doc in zip(passages, nlp.pipe(passage.text for passage in passages)):
        listed = {relation_group(slot, KBP) for _, slot, _ in passage.facts}
        triples = [t for t in doc._.triples if relation_group(t.relation, KBP) in listed]
        for name, source in {**EXTRACTORS, "all": ""}.items():
            found = [t for t in triples if any(key.startswith(source) for key in t.sources)]
            counts[name, "found"] += len(found)
            counts[name, "right"] += sum(any(states(t, f) for f in passage.facts) for t in found)
            counts[name, "reached"] += sum(any(states(t, f) for t in found) for f in passage.facts)
    gold = sum(len(passage.facts) for passage in passages)
    for name in [*EXTRACTORS, "all"]:
        precision = counts[name, "right"] / max(counts[name, "found"], 1)
        yield [name, 100 * precision, 100 * counts[name, "reached"] / gold]


def main(data: Path = typer.Argument(Path("../shared/data")), part: str = "test") -> None:  # noqa: B008
    nlp = spacy.blank("zh")
    nlp.add_pipe("triples")
    passages = [passage for passage in read_labelled(data, part) if passage.facts]  # type: ignore[arg-type]
    print(f"{len(passages)} sentences, {sum(len(p.facts) for p in passages)} facts\n")
    print_table(["Extractor", "Precision", "Recall"], accuracy(nlp, passages))


if __name__ == "__main__":
    typer.run(main)
