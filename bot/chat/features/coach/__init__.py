"""Reviews, advice, practice and the rules."""
