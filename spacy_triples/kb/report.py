"""The tally of a build."""

import logging
from dataclasses import dataclass, field

logger = logging.getLogger("spacy_triples")


@dataclass
class Report:
    """What a build did, in documents."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    errors: list[str] = field(default_factory=list)

    def fail(self, error: object) -> None:
        """Log what could not be read. This suits the `on_error` of `read_texts`."""
        logger.error("%s", error)
        self.errors.append(str(error))

    def __str__(self) -> str:
        return (
            f"{self.added:,} added, {self.replaced:,} replaced, {self.unchanged:,} unchanged, "
            f"{self.removed:,} removed, {len(self.errors):,} failed"
        )
