"""The texts that are timed: BBC news in English, and Wikipedia paragraphs in Chinese."""

import gzip
import json
import tarfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    """A sentence that opens every corpus, so that commands have a fact to ask about."""

    sentence: str
    person: str
    relation: str
    place: str
    other: str
    stock: str  # spaCy's pipeline for the language
    idle: str  # a sentence that names the person and states no fact


SAMPLES = {
    "en": Sample(
        "Ada Byrne, who was born in Seattle, married Tom Okafor in 2009.",
        "Ada Byrne",
        "per:city_of_birth",
        "Seattle",
        "Tom Okafor",
        "en_core_web_sm",
        "Ada Byrne said that it would rain.",
    ),
    "zh": Sample(
        "何静姝，女，出生于成都，她的丈夫是王建国。",
        "何静姝",
        "per:city_of_birth",
        "成都",
        "王建国",
        "zh_core_web_sm",
        "何静姝说明天会下雨。",
    ),
}


def _bbc_articles(data: Path) -> Iterator[str]:
    with tarfile.open(data / "raw_en/bbc_news.tar.gz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield file.read().decode(errors="replace")


def _wikipedia_paragraphs(data: Path) -> Iterator[str]:
    for path in (data / f"raw_zh/cmrc2018_{split}.json.gz" for split in ("dev", "trial")):
        yield from (row["context_text"] for row in json.loads(gzip.decompress(path.read_bytes())))


_READERS = {"en": _bbc_articles, "zh": _wikipedia_paragraphs}


def write_corpus(data: Path, lang: str, n_articles: int, path: Path) -> None:
    """JSON Lines of `n_articles`, or of one sentence for 0. Articles repeat when they run out."""
    articles = (f"{text}\n\n{turn}" for turn in count(1) for text in _READERS[lang](data))
    opening = SAMPLES[lang].sentence
    with path.open("w", encoding="utf8") as file:
        for number, text in enumerate(islice(articles, n_articles) if n_articles else [""]):
            text = text if number else f"{opening}\n\n{text}".strip()
            print(json.dumps({"id": f"d{number}", "text": text}), file=file)


def size_name(n_articles: int) -> str:
    return {0: "1 sentence", 1: "1 article"}.get(n_articles, f"{n_articles:,} articles")
