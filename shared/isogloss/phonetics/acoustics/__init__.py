"""Recordings of words: their samples, their features, and the distance between two."""
