"""Games, the invitations that lead to them, and how far their messages have got."""
