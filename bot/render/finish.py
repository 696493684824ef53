"""The last step before a screen is sent, which makes it drawn or spoken."""

from dataclasses import replace

from bot.render.parts import CardEmojis, drawn_form, spoken_form, with_emojis
from bot.render.screen import Screen
from bot.render.spoken.plain import plain


def finished(screen: Screen, emojis: CardEmojis | None = None) -> Screen:
    if screen.spoken:
        return plain(replace(screen, text=spoken_form(screen.text), box=spoken_form(screen.box)))
    text, box = (with_emojis(drawn_form(each), emojis or {}) for each in (screen.text, screen.box))
    return replace(screen, text=text, box=box)
