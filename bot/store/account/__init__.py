"""Players' settings, and the export and erasure of their data."""
