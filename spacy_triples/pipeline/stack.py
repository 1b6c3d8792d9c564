"""`triples`: the shipped stack for the pipeline's language, as `lang/<code>/stack.cfg` lists it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Config

from ..characters import reads_characters
from ..ensemble.weights import LEARNED
from ..errors import TriplesError, check_format
from ..sentences import set_sentences
from ..views import character_view, plain_view, project

FORMAT_VERSION = 1
LANGUAGES = Path(__file__).parent.parent / "lang"
# Enough for full batches of like sentences, and little enough to keep memory flat.
_TOKENS_AT_ONCE = 50_000
_ENSEMBLE = "ensemble"


@Language.factory(
    "triples",
    assigns=["doc._.triples", "doc.spans", "token.is_sent_start"],
    default_config={"scorer": {"@scorers": "spacy_triples.TripleScorer.v1"}},
)
class Triples(Pipe):
    """Mentions, entities and KBP triples, ready to use.

    threshold: The least score to keep. By default the language's, which favours precision.
    relations: The relations or families to keep. By default, all.
    schema: Relations of your own, beside the KBP slots.
    repeats: Give a sentence's fact again for each personal pronoun that stands for an argument.
    disable: Parts to leave out.
    split_tokens: Whether to split a token that runs across the edge of a name, as "Cork.[1" and
        many Chinese words do. If not, the name widens to whole tokens.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        threshold: float | None = None,
        relations: list[str] | None = None,
        schema: dict[str, dict[str, Any]] | None = None,
        repeats: bool | None = None,
        disable: list[str] | None = None,
        split_tokens: bool = True,
        scorer: Callable | None = None,
    ) -> None:
        self.nlp, self.name, self.split_tokens, self.scorer = nlp, name, split_tokens, scorer
        self._options = {
            "threshold": threshold,
            "relations": relations,
            "schema": schema,
            "repeats": repeats,
        }
        self._disable = disable or []
        folder = _language_folder(nlp)
        shipped = Config().from_disk(folder / "stack.cfg")
        if unknown := set(self._disable) - set(shipped["parts"]):
            raise TriplesError(f"Cannot disable {unknown}: the parts are {list(shipped['parts'])}")
        self._build(shipped["parts"])
        weights = shipped.get("weights", {})
        if LEARNED.intersection(self._disable):
            # The fitted ensemble would take a missing model's silence for doubt.
            weights.pop(_ENSEMBLE, None)
        for key, path in weights.items():
            if key in self.parts:
                self.parts[key].from_disk(folder / path, exclude=["vocab"])

    def _build(self, configs: dict[str, Any]) -> None:
        """Make the parts without `create_pipe`, which would write them into the host's config."""
        self._configs = {key: cfg for key, cfg in configs.items() if key not in self._disable}
        self.parts: dict[str, Any] = {}
        for key, config in self._configs.items():
            settings = dict(config)
            factory = settings.pop("factory")
            defaults = Config(self.nlp.get_factory_meta(factory).default_config or {})
            settings = registry.resolve({"part": defaults.merge(settings)})["part"]
            options = self._options if key == _ENSEMBLE else {}
            if key == "ruler":
                options = {"schema": self._options["schema"]}
            settings.update((name, value) for name, value in options.items() if value is not None)
            create = registry.factories.get(factory)
            self.parts[key] = create(self.nlp, f"{self.name}.{key}", **settings)

    @property
    def active(self) -> list[str]:
        """The parts that run, in order. Each is an attribute, as in `triples.ruler`."""
        return list(self.parts)

    def __getattr__(self, name: str) -> Any:
        parts = self.__dict__.get("parts", {})
        if name not in parts:
            raise AttributeError(f"triples has no part {name!r}; its parts are {list(parts)}")
        return parts[name]

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def fit(self, gold: Iterable[Doc], objective: str = "f1", k: int | None = None) -> None:
        """Refit the ensemble on annotated Docs. The arguments are those of `Ensemble.fit`."""
        hosts = self.nlp.pipe_names
        later = hosts[hosts.index(self.name) :] if self.name in hosts else []
        pairs = self.nlp.pipe(((doc.text, doc) for doc in gold), as_tuples=True, disable=later)
        docs, references = tuple(zip(*pairs)) or ((), ())
        views = (v for batch in _batches(docs, 1000) for v in self._run(batch, skip=_ENSEMBLE))
        self.ensemble.fit(map(Example, views, references), objective, k)

    def _annotate(self, docs: list[Doc]) -> None:
        for view, doc in zip(self._run(docs), docs):
            if view is not doc:
                project(view, doc, self.name, split_tokens=self.split_tokens)

    def _run(self, docs: list[Doc], skip: str | None = None) -> list[Doc]:
        """The Docs that the parts wrote to: `docs` themselves, or views of them."""
        for doc in docs:
            set_sentences(doc)
        if reads_characters(self.nlp.lang or ""):
            docs = [character_view(doc) for doc in docs]
        else:
            docs = [plain_view(doc, self.nlp.make_doc) for doc in docs]
        for key, part in self.parts.items():
            if key != skip:
                is_batched = hasattr(part, "pipe")
                docs = list(
                    part.pipe(docs, batch_size=len(docs)) if is_batched else map(part, docs)
                )
        return docs

    def _describe(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, "parts": self._configs}

    def _restore(self, saved: Any) -> dict[str, Any]:
        """Make the parts that were saved, and return those that have something to load."""
        check_format("This pipeline", saved["version"], FORMAT_VERSION)
        if saved["parts"] != self._configs:
            self._build(saved["parts"])
        return self._stateful()

    def _stateful(self) -> dict[str, Any]:
        return {key: part for key, part in self.parts.items() if hasattr(part, "to_disk")}

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        srsly.write_json(Path(path, "stack.json"), self._describe())
        for key, part in self._stateful().items():
            part.to_disk(Path(path, key), exclude=["vocab"])

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Triples":
        for key, part in self._restore(srsly.read_json(Path(path, "stack.json"))).items():
            part.from_disk(Path(path, key), exclude=["vocab"])
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        states = {key: part.to_bytes(exclude=["vocab"]) for key, part in self._stateful().items()}
        return srsly.msgpack_dumps({"stack": srsly.json_dumps(self._describe()), "states": states})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Triples":
        saved: Any = srsly.msgpack_loads(data)
        for key, part in self._restore(srsly.json_loads(saved["stack"])).items():
            part.from_bytes(saved["states"][key], exclude=["vocab"])
        return self


def _language_folder(nlp: Language) -> Path:
    shipped = sorted(path.parent.name for path in LANGUAGES.glob("*/stack.cfg"))
    if nlp.lang not in shipped:
        raise TriplesError(
            f"triples has no data for the language {nlp.lang!r}, only for {', '.join(shipped)}. "
            "Its parts, such as triples_ruler and triples_generator, work in any language"
        )
    return LANGUAGES / str(nlp.lang)


def _batches(docs: Iterable[Doc], max_docs: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    n_tokens = 0
    for doc in docs:
        batch.append(doc)
        n_tokens += len(doc)
        if len(batch) >= max_docs or n_tokens >= _TOKENS_AT_ONCE:
            yield batch
            batch, n_tokens = [], 0
    if batch:
        yield batch
