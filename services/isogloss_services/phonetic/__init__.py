"""Measures phonetic distance between dialects, and their change over time."""
