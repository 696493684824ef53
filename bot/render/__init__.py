"""Views, turned into words and pictures. Nothing here sees a game's state, the database or Discord."""
