"""Matched guise probing (Hofmann et al. 2024): one question, asked of two varieties."""
