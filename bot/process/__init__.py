"""The plumbing of the process itself, for any layer. It knows nothing of cribbage."""
