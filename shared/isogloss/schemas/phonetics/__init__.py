"""Alignments, word lists, costs and atlases."""
