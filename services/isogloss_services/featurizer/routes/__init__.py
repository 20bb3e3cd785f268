"""A module for each prefix under `/v1`, named for it, with a `router`."""
