"""Trains, evaluates and serves models that tell varieties apart."""
