"""Corpora, features, grammars and language maps."""
