"""Which card faces a private screen is drawn with."""

from bot.chat.request import Request
from bot.render.words import IN_WORDS, Faces


def faces_for(request: Request) -> Faces:
    return IN_WORDS if request.reply.words_only else request.services.sender.card_emojis
