"""Measure how language varies by place."""
