"""The report of a distance matrix."""
