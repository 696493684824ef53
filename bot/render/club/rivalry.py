"""How two people stand: at the top of a player's card, and game by game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.buttons import club as taps
from bot.model.duel import DuelScore
from bot.model.history import BoardGame
from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.stats import HistoryPage, Meeting, Offline, Rivalry, RivalryRefusal
from bot.render.club.history import SKUNKS, names_of, tally_lines, tally_wins
from bot.render.club.stats import drawn_names
from bot.render.duel.result import duel_score
from bot.render.game.table import review_button
from bot.render.game.voice import Voice, lifetime_score
from bot.render.names import told_apart
from bot.render.paging import as_page
from bot.render.parts import drawn_form, score
from bot.render.pictures.records import CardPicture
from bot.render.refusal import word_each
from bot.render.screen import Button, Choice, Menu, Screen, in_rows, lines, row_of, some_rows
from bot.render.words import as_text, counted, listed
from engine.events import Ending
from engine.rules import STANDARD

_QUIT = {Ending.RESIGNED: "by resignation", Ending.FORFEITED: "on time"}
# As many as a menu holds.
MOST_RIVALS = 25


def with_rivalry(
    card: Screen, player: Player, rival: Player, rivalry: Rivalry, offline: Offline, duels: DuelScore
) -> Screen:
    """The player's card, led by how the two stand."""
    assert player.user_id is not None
    assert rival.user_id is not None
    names, pair = names_of(player, rival), (player.user_id, rival.user_id)
    withdrawn = None
    if offline.withdrawn:
        tally, user_id = offline.withdrawn
        withdrawn = (
            f"-# {names[user_id != player.user_id]} withdrew a paper tally: {tally_wins(tally, names)}."
        )
    entering = row_of(
        Button("Add a real-board game", taps.EnterBoardGame(*pair)),
        Button("Change the tally" if offline.tally else "Carry over a tally", taps.EnterTally(*pair)),
        Button("Withdraw the tally", taps.WithdrawTally(*pair)) if offline.tally else None,
    )
    if not rivalry.games:
        no_games = f"{names[0]} and {names[1]} have yet to finish a two-player game together."
        text = lines(duel_score(duels, names), no_games, withdrawn)
        return replace(card, text=text, rows=(*card.rows, entering))
    text = lines(
        f"## {lifetime_score(rivalry, names)}",
        f"{names[0]} and {names[1]} have played {counted(rivalry.games, 'game')} in all, one against one.",
        _played_offline(offline),
        *_streaks(rivalry, names),
        duel_score(duels, names),
        withdrawn,
        "-# The rest counts only games that I dealt." if offline.tally or offline.board_games else None,
    )
    if isinstance(card.picture, CardPicture):
        standing = drawn_form(
            lifetime_score(Rivalry(rivalry.wins, rivalry.losses), drawn_names(player, rival))
        )
        card = replace(card, picture=replace(card.picture, acclaim=f"All games: {standing}"))
    history = Button("History", taps.ShowHistory(*pair))
    return replace(card, text=text, rows=(*card.rows, (history, *entering[:1]), entering[1:]))


def _played_offline(offline: Offline) -> str | None:
    parts = (
        f"{offline.tally.games:,} from a paper tally" if offline.tally else None,
        f"{offline.board_games:,} on a real board" if offline.board_games else None,
    )
    return f"That includes {listed(filter(None, parts))}." if any(parts) else None


def _streaks(rivalry: Rivalry, names: Sequence[str]) -> Iterator[str]:
    if not (run := abs(rivalry.streak)):
        return
    winner = names[rivalry.streak < 0]
    yield f"{winner} has won the last **{run}**." if run > 1 else f"{winner} won the last one."
    longest = zip(names, (rivalry.most_won, rivalry.most_lost), strict=True)
    if max(rivalry.most_won, rivalry.most_lost) > 1:
        yield "Longest streak: " + ", ".join(f"{name} **{most}**" for name, most in longest if most)


def rivals_screen(rivals: Sequence[tuple[Player, Rivalry]]) -> Screen:
    """A way to a rivalry card for those who share no chat, where `versus` could name one another."""
    if not rivals:
        return Screen("No game of yours against one other person is stored. Try `/cribbage challenge`.")
    names = told_apart(rival for rival, _ in rivals)
    choices = tuple(
        Choice(names[rival], taps.ShowRivalry(rival.user_id), detail=f"Won {each.wins}, lost {each.losses}")
        for rival, each in rivals
        if rival.user_id
    )
    text = "Choose a rival, to see how you stand, add a real-board game or carry over a paper tally."
    return Screen(text, rows=((Menu("Your latest rivals", choices),),))


def history_screen(
    page: HistoryPage, scenes: Sequence[Scene], user_id: int, rival_id: int, rival: Player | None
) -> Screen:
    """A page of a pair's games, for one of them. It does not say where a game was played."""
    turn = taps.ShowHistory(user_id, rival_id).turned_to
    name = as_text(told_apart([rival])[rival]) if rival else "your rival"
    by_id = {scene.id: scene for scene in scenes if scene.rivalry}
    entries = []
    for meeting in page.meetings:
        if isinstance(meeting.game, BoardGame):
            entries.append(lines(_board_game(meeting.game), _standing(meeting, name)))
        elif scene := by_id.get(meeting.game):
            entries.append(lines(_game(Voice(scene, scene.setup.people[user_id])), _standing(meeting, name)))
    if page.tally:
        entries.append(lines("**Carried over from paper**", tally_lines(page.tally, ("You", name))))
    if not entries:
        nothing = Screen("No games between you two are stored" + (" here." if page.pages > 1 else " now."))
        return as_page(nothing, page.number, page.pages, turn)
    reviews = [button for scene in by_id.values() for button in review_button(scene, numbered=True)]
    rows = some_rows(*in_rows(reviews, 3), (_take_back_menu(page, user_id, rival_id),))
    screen = Screen(box=lines(f"### You and {name}", *entries), rows=rows)
    return as_page(screen, page.number, page.pages, turn)


def _take_back_menu(page: HistoryPage, user_id: int, rival_id: int) -> Menu | None:
    """Each has the lifetime score that it left, which tells two games with one score apart."""
    choices = tuple(
        Choice(
            f"{'Won' if each.game.result.winner == 0 else 'Lost'} {score(each.game.mine, each.game.theirs)}",
            taps.TakeBackBoardGame(user_id, rival_id, each.id),
            detail=f"Lifetime after it: {score(each.rivalry.wins, each.rivalry.losses)}",
        )
        for each in page.meetings
        if isinstance(each.game, BoardGame)
    )
    return Menu("Take back a real-board game", choices) if choices else None


def _game(voice: Voice) -> str:
    scene, seat, result = voice.scene, voice.listener, voice.scene.view.result
    assert seat is not None
    assert result is not None
    kind = scene.setup.terms.kind
    parts = (
        f"**Game {scene.id}: {'won' if result.winner == seat else 'lost'}** {voice.score_from(seat)}",
        _QUIT.get(result.how),
        SKUNKS.get(max(result.skunked)),
        None if kind == STANDARD.kind else kind.replace("+", " with "),
    )
    return ", ".join(filter(None, parts))


def _board_game(game: BoardGame) -> str:
    outcome = (
        f"**Real board: {'won' if game.result.winner == 0 else 'lost'}** {score(game.mine, game.theirs)}"
    )
    return ", ".join(filter(None, (outcome, SKUNKS.get(max(game.result.skunked)))))


def _standing(meeting: Meeting, rival: str) -> str:
    # The skunks are left out, so that the lifetime score fits one line of a phone.
    games = Rivalry(meeting.rivalry.wins, meeting.rivalry.losses)
    return f"<t:{round(meeting.ended_at)}:d> · {lifetime_score(games, (rival, rival), 0)}"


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
