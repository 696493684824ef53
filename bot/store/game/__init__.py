"""Games, and how far their messages have got."""
