"""Starting, playing and ending a game."""
