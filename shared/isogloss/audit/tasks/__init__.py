"""Scores of tasks whose output is text or tags. Each sums its rows' counts, and then divides."""
