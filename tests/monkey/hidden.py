"""Whether a message, at the moment that Discord takes it, gives away a card or a secret."""

import re

from bot.render.words import card_name
from engine.cards import PACK, parse_cards

_CARD = r"<:(?:10|[2-9AJQK])_[a-z]+:\d+>|(?:10|[2-9AJQK])[♣♦♥♠]|\b[2-9ATJQK][CDHS]\b"
_CARDS = re.compile(_CARD)
_RUN = re.compile(rf"(?:(?:{_CARD})[ `+\ufe0e]*){{5,}}")
_PARTS = re.compile(r"(?:<:)?(10|.)_?(.)")
_NAMES = {card: card_name(card) for card in PACK}
_SUITS = dict(zip("♣♦♥♠cdhsCDHS", "CDHS" * 3, strict=True))
# The lines that are about the deal before the one that their message names, or the deal after it.
_OTHER_DEALS = (
    (re.compile(r"(?m)(^-# .*\n)+-# Last deal: "), -1),
    (re.compile(r"(?s)\*\*This deal\*\*.*"), 1),
)


def cards_in(text):
    parts = (_PARTS.match(card) for card in _CARDS.findall(text))
    in_words = {str(card) for card, name in _NAMES.items() if name in text.lower()}
    return {found[1].replace("10", "T") + _SUITS[found[2]] for found in parts} | in_words


def leaks(stored, shown, files, request, now):
    """`request` is the tap or command that it answers, if any."""
    everything = "\n".join([shown.text, *shown.custom_ids, *files])
    # A daily's secret opens at its hour, even if someone has left their game of it unfinished.
    opened = {game.secret for game in stored.games.values() if game.is_open_to_all(now)}
    guarded = [game for game in stored.games.values() if game.secret not in opened]
    for game in guarded:
        if game.secret in everything:
            yield f"the secret of game {game.id}"
    for (pack,) in stored.rows("SELECT pack FROM solos WHERE score IS NULL") if files else ():
        if pack in everything:
            yield "the pack of an unfinished solo game"

    in_buttons = set(re.findall("[2-9ATJQK][CDHS]", " ".join(shown.custom_ids)))
    named = cards_in(shown.text) | in_buttons
    if not (named or files):
        return
    tapped = request and request.key
    if shown.solos:
        yield from _in_solo(stored, shown, named)
    elif shown.games or not request or (tapped and tapped.game):
        yield from _in_game(stored, shown, in_buttons, tapped and tapped.game)
    else:
        files = [*files, shown.text]
    # A lesson, a leaderboard or a file may name any card by chance, but not a whole hand.
    runs = {frozenset(cards_in(run)) for text in files for run in _RUN.findall(text)}
    for game in guarded if runs else ():
        if any(hand in runs for hand in _hands_hidden(game, shown.reader, guarded)):
            yield f"a whole hand of game {game.id}"


def _hands_hidden(game, reader, others):
    # Everyone who plays a daily gets the same cards.
    alike = [each for each in others if each.secret == game.secret]
    for deal, hands in game.hands.items():
        known = set().union(*(each.known_to(reader, deal) for each in alike))
        yield from (hand for _, hand in hands if not hand <= known)


def _by_deal(text, in_buttons):
    """The cards in each part of a message, with the deals that the part is about, if it says."""
    deals = {int(number) for number in re.findall(r"[Dd]eal (\d+)", text)}
    for pattern, step in _OTHER_DEALS:
        if deals and (part := pattern.search(text)):
            yield cards_in(part[0]), {deal + step for deal in deals}
            text = text.replace(part[0], "")
    yield cards_in(text) | in_buttons, deals


def _unexplained(game, reader, cards, spoken_of):
    choices = [spoken_of] if spoken_of else [[deal] for deal in game.dealt]
    left = (cards.difference(*(game.known_to(reader, deal) for deal in deals)) for deals in choices)
    return min(left, key=len, default=cards)


def _in_game(stored, shown, in_buttons, tapped_game):
    """One game must account for every card, by the deals that the message names or else by any one deal."""
    ids = shown.games or {tapped_game, *_being_shown(stored, shown)}
    parts = list(_by_deal(shown.text, in_buttons))
    # A game whose row has lost its number may go on in memory, where the monkey cannot follow it.
    if any(wound.table == "games" and wound.column == "id" and wound.game in ids for wound in stored.wounds):
        return
    unexplained = [set().union(*(cards for cards, _ in parts))]
    for game in filter(None, map(stored.games.get, ids)):
        if game.terms.kind == "duel" and game.result and not game.terms.origin.policy.withheld:
            # Its result shows both players' hands.
            return
        unexplained.append(set().union(*(_unexplained(game, shown.reader, *part) for part in parts)))
    if hidden := min(unexplained, key=len):
        yield f"hidden cards {sorted(hidden)}"


def _being_shown(stored, shown):
    for game_id, thread_id in stored.rows(
        "SELECT id, thread_id FROM games WHERE ended_at IS NULL OR NOT published"
    ):
        game = stored.games[game_id]
        if shown.raw.channel_id in (game.channel_id, thread_id) or (
            shown.reader and shown.reader in game.people
        ):
            yield game_id


def _in_solo(stored, shown, named):
    for row in stored.rows("SELECT * FROM solos WHERE id = ? AND score IS NULL", max(shown.solos)):
        moves = len(row["moves"].split(",")) if row["moves"] else 0
        # A deal of solitaire takes eight cards, of which the hand is the first six.
        turned = 8 * moves + 6 if row["kind"] == "solitaire" else moves + 1
        if hidden := named & set(map(str, parse_cards(row["pack"])[turned:])):
            yield f"cards still in the pack {sorted(hidden)}"
