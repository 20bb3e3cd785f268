"""Turns text into corpora, grammars and sparse features."""
