"""Metrics, the gaps between varieties, their intervals and their verdicts."""
