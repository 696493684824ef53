"""A file for each feature, holding its commands and its buttons' handlers."""
