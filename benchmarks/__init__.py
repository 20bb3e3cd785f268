"""Measurements beside the peers. Each `bench_NAME.py` has a `main()` that prints its rows."""
