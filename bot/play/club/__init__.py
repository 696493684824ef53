"""Running a club's events."""
