"""HTML pages and plots."""

from ..lazy import lazy_names

# Loaded on first use: reading a knowledge base must not wait for spaCy.
_HOMES = {"render": "documents"}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
