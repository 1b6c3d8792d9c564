"""A user's relations, from a JSON file."""

from pathlib import Path
from typing import Any

from ..errors import InputError, TriplesError
from ..schema import KBP
from .files import read_json


def read_schema(path: Path) -> dict[str, dict[str, Any]]:
    """What `Schema.extended` takes. The relations may be in one object or in several."""
    entries: dict[str, dict[str, Any]] = {}
    for line, record in read_json(path):
        if not isinstance(record, dict):
            example = '{"treats": {"single": false}}'
            raise InputError(f"expected relations by name, as in {example}", path, line)
        try:
            KBP.extended(record)
        except TriplesError as error:
            raise InputError(str(error), path) from None
        entries |= record
    if not entries:
        raise InputError("holds no relations", path)
    return entries
