"""Builds the starter models from the reference data."""
