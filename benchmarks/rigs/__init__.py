"""Real servers on loopback, thrown away afterwards, for the benchmarks and the tests."""
