"""Metrics for triples, and checks on labelled data."""

from ..lazy import lazy_names

# Loaded on first use: reading a knowledge base must not wait for spaCy.
_HOMES = {"Comparison": "triples", "compare": "triples", "score_triples": "triples"}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
