"""The services, workers and command line built on the `isogloss` library."""
