"""Measures how similar and how unique varieties are, from the classifier's models."""
