"""Reviews, hints, calculators, practice and the rules."""
