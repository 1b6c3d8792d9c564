"""A knowledge base in one DuckDB file."""

from .answers import Answer, Entity, Evidence
from .base import KnowledgeBase
from .report import Report

__all__ = ["Answer", "Entity", "Evidence", "KnowledgeBase", "Report"]
