"""All that a panel leaves out: the deal so far, the last show, the shuffle, and resigning."""

from collections.abc import Iterator

from bot.buttons.club import ShowRivalry
from bot.buttons.game import Resign
from bot.model.scene import Scene
from bot.render.coach.show_me import show_me_deal
from bot.render.game.pace import finish_later_button
from bot.render.game.shuffle import check_button, fingerprint_line
from bot.render.game.table import bring_down
from bot.render.game.terms import describe_terms, origin_words
from bot.render.game.voice import Voice
from bot.render.screen import Button, Link, Screen, lines, some_rows
from bot.render.words import as_text, shortened, show_cards
from engine.events import Shown
from engine.views import SeatView


def more_screen(scene: Scene, view: SeatView, table_id: int, *, beside_table: bool) -> Screen:
    """`table_id` is the table's latest message, or 0."""
    setup, deals, over = scene.setup, scene.view.deals, scene.view.result is not None
    box = lines(
        *_history(Voice(scene, view.seat), view),
        f"-# {describe_terms(setup.terms, setup.players)}",
        f"-# {as_text(shortened(setup.venue.name, 100))}" if setup.venue.shared else None,
        fingerprint_line(scene),
    )
    table: Button | Link | None = None
    if beside_table and not over:
        table = bring_down(scene)
    elif scene.has_table:
        table = Link("Table", f"{scene.table_venue.url}/{table_id}" if table_id else scene.table_venue.url)
    shows = [row for deal in deals if (row := show_me_deal(scene, deal))]
    return Screen(
        box=box,
        rows=some_rows(
            (*(shows[-1] if shows else ()), table, _our_record(scene, view.seat)),
            origin_words(setup.terms.origin, setup.players).opening if len(deals) == 1 and not over else (),
            (
                finish_later_button(scene, view.seat),
                check_button(scene),
                None if over else Button("Resign", Resign(scene.id)),
            ),
        ),
    )


def _our_record(scene: Scene, seat: int) -> Button | None:
    rivals = [user_id for user_id, at in scene.setup.people.items() if at != seat]
    two_people = len(rivals) == 1 and scene.view.rules.seats == 2
    return Button("Our record", ShowRivalry(rivals[0])) if two_people and scene.rivalry else None


def _history(voice: Voice, view: SeatView) -> Iterator[str | None]:
    *earlier, deal = view.table.deals
    if not earlier:
        yield from voice.first_deal()
    elif not deal.every(Shown):
        yield f"**The show of deal {earlier[-1].number}**"
        yield from (f"> {line}" for line in voice.show(earlier[-1]))
    yield f"**This deal** · {voice.crib_and_starter(deal)}"
    yield f"You threw {show_cards(view.thrown)}" if view.thrown else None
    yield from (*voice.play(deal), *voice.show(deal))
    yield voice.match_score()
