"""The sections of scripts/benchmark.py, and the harness that they share."""
