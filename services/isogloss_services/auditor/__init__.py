"""Measures whether another system works worse for some varieties."""
