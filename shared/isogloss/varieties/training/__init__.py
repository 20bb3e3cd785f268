"""Experiments on a corpus: training, calibrating and scoring models."""
