"""Club nights, the daily, the solo games, the coach and the record books, as release 1.0 left them."""

import json
import re

import pytest

from bot.render.game.shuffle import SHORT_DIGITS
from engine.notation import read_game
from tests.release.world import cards_on, figures, moves_on, recorded

PAGES = recorded("shown")["pages"]


async def test_a_night_in_sign_up_is_started_and_finished(club):
    await club.press("night-start")
    for _ in range(3):
        await club.ben.resign()
        await club.env.advance_time(1)
    assert "Final cards" in club.last
    assert cards_on(club.last) == {"Ann": "6/3 +0", "Ben": "0/0 -3"}


async def test_a_night_under_way_is_finished_in_its_threads_with_the_cards_it_had(club):
    ann, ben, cat, dan = club.go_to("night")
    threads = [thread.id for thread in club.channel.threads]
    assert len((await club.move_from_an_old_button()).cards) == 3
    await cat.resign()
    met = []
    for _ in range(2):
        await club.env.advance_time(1)
        rival = next(person for person in (ann, ben, cat) if f"against {person.name}" in dan.panel)
        met.append(rival.name)
        await rival.resign()
        await next(person for person in (ann, cat, ben) if person is not rival).resign()
    await club.env.advance_time(1)
    assert sorted(met) == ["Ben", "Cat"], "Dan had beaten Ann already"
    cards = cards_on(club.last)
    assert (cards["Dan"], cards["Ann"]) == ("6/3 +1", "0/0 -3")
    assert [thread.id for thread in club.channel.threads] == threads
    assert {seen.raw.channel_id for seen in club.posted if "round 3" in seen} >= set(threads)


async def test_a_night_that_was_over_can_be_read_with_the_cards_it_had(club):
    club.go_to("records")
    past = await club.ann.tap("Open 1", await club.ann.command("events"))
    assert cards_on(past) == {"Ann": "6/3 +3", "Ben": "0/0 -3"}
    assert ("Grand slam" in past, "No season points" in past) == (True, False)
    assert "1st** of 2 · `6/3 +3`" in await club.ann.tap("My card", past)


@pytest.mark.usefixtures("expert")
async def test_a_daily_is_finished_and_placed_beside_one_that_was_done(club):
    (ann,) = club.go_to("daily")
    assert set((await ann.command("daily")).cards) == set(ann.old_panel.cards)
    await club.move_from_an_old_button()
    await club.play()
    await club.env.advance_time(1)
    assert "of 2 in this server" in club.last
    club.go_to("records")
    placed = await club.ann.command("daily")
    for fact in ("lost by 21", "accuracy 69", "of 2 in this server", "Streak: 2 days"):
        assert fact in placed


@pytest.mark.usefixtures("expert")
async def test_the_day_keeps_its_cards_for_those_who_have_yet_to_play(club):
    (ann,) = club.go_to("daily")
    fingerprint = next(re.search("[0-9a-f]{64}", seen.text) for seen in ann.sees() if "fingerprint" in seen)
    club.go_to("records")
    assert fingerprint[0][:SHORT_DIGITS] in await club.ben.command("daily")


@pytest.mark.parametrize(
    ("game", "button", "score"), [("solitaire", "solo-move cards", 59), ("squares", "solo-move square", 39)]
)
async def test_a_solo_game_is_finished(club, game, button, score):
    screen = await club.press(button)
    while "Share" not in screen.labels:
        await club.ann.tap("＋" if "＋" in screen.labels else moves_on(screen)[0], screen)
    assert f"scored **{score}**" in await club.ann.tap("Share", screen)
    assert f"best **{score}**" in await club.ann.command("stats")


async def test_finished_solo_games_are_still_counted(club):
    (ann,) = club.go_to("solos-done")
    assert re.findall(r"best \*\*(\d+)", (await ann.command("stats")).text) == ["71", "39"]


@pytest.mark.usefixtures("expert")
async def test_a_stored_review_is_opened_and_its_mistake_put_right(club):
    review = await club.press("review")
    await club.ann.tap("Retry 1", review)
    await club.ann.throw("7♣", "7♦", on=review)
    assert "✅" in review
    assert "you chose to throw 5♠ 7♣" in review


async def test_a_finished_game_is_written_down_whole(club):
    game = read_game(club.picture(await club.press("file")).decode())
    assert (game.state.scores, game.result.winner) == ((75, 121), 1)


async def test_an_export_holds_the_games_that_were_played(club):
    results = json.loads(club.picture(await club.press("export")))["results"]
    assert sorted(max(read_game(result["crib"]).state.scores) for result in results)[::2] == [61, 121]


async def test_cards_and_leaderboards_show_the_same_figures(club):
    assert {page["command"] for page in PAGES} == {"stats", "leaderboard"}
    for page in PAGES:
        seen = await club.read(page)
        # More figures may come between them, but each is still there, and in its order.
        shown = iter(figures(seen))
        assert all(figure in shown for figure in figures(page["text"])), (page, seen)
