"""Speed and memory, measured beside their targets. Run `python -m benchmarks --help`."""
