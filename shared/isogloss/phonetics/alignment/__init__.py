"""Aligning forms, and what each pair of segments costs."""
