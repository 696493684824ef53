"""Deciding which message to send next. Pure state machines, which `chat/publish` carries out."""
