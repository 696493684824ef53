"""How two people stand: at the top of a player's card, and game by game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.buttons.club import ShowHistory
from bot.model.duel import DuelScore
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.stats import HistoryPage, Rivalry, RivalryRefusal
from bot.render.club.stats import drawn_names
from bot.render.duel.result import duel_score
from bot.render.game.table import review_button
from bot.render.game.voice import Voice, lifetime_score
from bot.render.names import told_apart
from bot.render.paging import as_page
from bot.render.parts import drawn_form
from bot.render.pictures.records import CardPicture
from bot.render.refusal import word_each
from bot.render.screen import Button, Screen, in_rows, lines
from bot.render.words import as_text, counted
from engine.events import Ending
from engine.rules import STANDARD

_QUIT = {Ending.RESIGNED: "by resignation", Ending.FORFEITED: "on time"}
_SKUNKS = {1: "a skunk", 2: "a double skunk"}


def with_rivalry(card: Screen, player: Player, rival: Player, rivalry: Rivalry, duels: DuelScore) -> Screen:
    """The player's card, led by how the two stand."""
    assert player.user_id is not None
    assert rival.user_id is not None
    apart = told_apart((player, rival))
    names = [as_text(apart[each]) for each in (player, rival)]
    if not rivalry.games:
        no_games = f"{names[0]} and {names[1]} have yet to finish a two-player game together."
        return replace(card, text=lines(duel_score(duels, names), no_games))
    text = lines(
        f"## {lifetime_score(rivalry, names)}",
        f"{names[0]} and {names[1]} have played {counted(rivalry.games, 'game')} in all, one against one.",
        *_streaks(rivalry, names),
        duel_score(duels, names),
    )
    if isinstance(card.picture, CardPicture):
        standing = drawn_form(
            lifetime_score(Rivalry(rivalry.wins, rivalry.losses), drawn_names(player, rival))
        )
        card = replace(card, picture=replace(card.picture, acclaim=f"All games: {standing}"))
    history = Button("History", ShowHistory(player.user_id, rival.user_id))
    *above, last = card.rows or ((),)
    return replace(card, text=text, rows=(*above, (history, *last)))


def _streaks(rivalry: Rivalry, names: Sequence[str]) -> Iterator[str]:
    run = abs(rivalry.streak)
    winner = names[rivalry.streak < 0]
    yield f"{winner} has won the last **{run}**." if run > 1 else f"{winner} won the last one."
    longest = zip(names, (rivalry.most_won, rivalry.most_lost), strict=True)
    if max(rivalry.most_won, rivalry.most_lost) > 1:
        yield "Longest streak: " + ", ".join(f"{name} **{most}**" for name, most in longest if most)


def history_screen(page: HistoryPage, scenes: list[Scene], user_id: int, rival_id: int) -> Screen:
    """A page of a pair's games, for one of them. It does not say where a game was played."""
    turn = ShowHistory(user_id, rival_id).turned_to
    met = [scene for scene in scenes if scene.rivalry]
    if not met:
        nothing = Screen("No games between you two are stored" + (" here." if page.pages > 1 else " now."))
        return as_page(nothing, page.number, page.pages, turn)
    newest = met[0]
    rival = Voice(newest).name(newest.setup.people[rival_id])
    listed = [_game(Voice(scene, scene.setup.people[user_id]), page.games[scene.id], rival) for scene in met]
    reviews = [button for scene in met for button in review_button(scene, numbered=True)]
    screen = Screen(box=lines(f"### You and {rival}", *listed), rows=in_rows(reviews, 3))
    return as_page(screen, page.number, page.pages, turn)


def _game(voice: Voice, ended_at: float, rival: str) -> str:
    scene, seat, result = voice.scene, voice.listener, voice.scene.view.result
    assert seat is not None
    assert result is not None
    assert scene.rivalry is not None
    kind = scene.setup.terms.kind
    parts = (
        f"**Game {scene.id}: {'won' if result.winner == seat else 'lost'}** {voice.score_from(seat)}",
        _QUIT.get(result.how),
        _SKUNKS.get(max(result.skunked)),
        None if kind == STANDARD.kind else kind.replace("+", " with "),
    )
    # The skunks are left out, so that the lifetime score fits one line of a phone.
    games = Rivalry(scene.rivalry.wins, scene.rivalry.losses)
    standing = lifetime_score(games, (rival, rival), seat)
    return lines(", ".join(filter(None, parts)), f"<t:{round(ended_at)}:d> · {standing}")


word_each(
    {
        RivalryRefusal.SAME_PLAYER: "`versus` needs a different player from the one whose card it is.",
        RivalryRefusal.STRANGER: (
            "You can look up only someone who is here, or whom you have played. "
            "Start a game with `/cribbage challenge`."
        ),
        RivalryRefusal.NOT_MET_HERE: (
            "Those two have finished no game together here, so only they can look up how they stand."
        ),
        RivalryRefusal.NOT_THEIR_HISTORY: (
            "Only those two can go through their games. For your own, use `versus` in `/cribbage stats`."
        ),
    }
)
