"""Overlapping relation triples and knowledge bases for spaCy."""

from .lazy import lazy_names

# Loaded on first use: every `spacy.blank()` imports this package.
_HOMES = {
    "Triple": "triple",
    "Relation": "schema",
    "Schema": "schema",
    "TriplesError": "errors",
    "TokenPattern": "patterns",
    "DependencyPattern": "patterns",
    "KnowledgeBase": "kb",
    "make_doc": "formats",
    "render": "display",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
