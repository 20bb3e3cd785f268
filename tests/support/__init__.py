"""What tests and benchmarks share: invented text, and real servers on loopback."""
