"""The coach: reviews, hints, advice on any cards, drills and lessons."""
