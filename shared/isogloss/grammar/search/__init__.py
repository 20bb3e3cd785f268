"""Searching for constructions, choosing among them, and matching them in text."""
