"""Readers and writers for texts, corpora and annotation tools."""

from ..lazy import lazy_names

# Loaded on first use: reading a knowledge base must not wait for spaCy.
_HOMES = {
    "Text": "texts",
    "csv_cell": "table",
    "make_doc": "docs",
    "read_corpus": "corpus",
    "read_texts": "texts",
    "split_text": "texts",
    "write_corpus": "corpus",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
