"""A player's panel, and taps that must change nothing."""

from tests.club import open_club
from tests.positions import ANN_TO_LEAD, UNTHROWN, at


async def test_a_throw_is_two_picks_and_a_confirmation(club):
    ann = club.ann
    await club.set_up(UNTHROWN)
    assert "Throw to your crib" in club.ben.panel.labels
    await ann.tap("4♦")
    assert "Throw to Ben's crib" not in ann.panel.enabled
    for label in ("5♣", "K♠", "5♣ ✓", "10♦"):
        await ann.tap(label)
    assert [card for card in ann.panel.cards if "✓" in card] == ["10♦ ✓", "K♠ ✓"]
    await ann.tap("Throw to Ben's crib")
    assert "You threw K♠ 10♦" in await ann.tap("More")
    assert "Ben to throw" in club.table


async def test_two_quick_picks_both_land(club):
    await club.set_up(UNTHROWN)
    panel = club.ann.panel
    for button in panel.buttons[:2]:
        await club.ann.tap_stale(button, panel)
    assert "Throw to Ben's crib" in panel.enabled


async def test_cards_that_do_not_fit_are_disabled_and_a_forced_card_waits(club):
    await club.set_up(ANN_TO_LEAD + "play: KS QD 7D")
    panel = club.ben.panel
    assert (panel.cards, panel.enabled[:1]) == (["A♥", "8♣", "9♦"], ["A♥"])
    assert "8♣" not in panel.enabled
    assert "7♦ Ann: 27" in panel
    assert not set(club.ann.panel.cards) & set(club.ann.panel.enabled)


async def test_a_double_tap_plays_one_card(club):
    await club.set_up(ANN_TO_LEAD.replace("dealer: B", "dealer: A") + "play: QD")
    panel = club.ann.panel
    five = panel.buttons[0]
    await club.ann.tap_stale(five, panel)
    second = await club.ann.tap_stale(five, panel)
    assert second.private
    assert "already been made" in second
    assert "Count 15" in panel
    assert "You **2**" in panel
    assert panel.cards == ["6♥", "7♦", "K♠"]


async def test_bystanders_and_finished_games_get_a_private_notice(club):
    await club.set_up(ANN_TO_LEAD)
    table, panel = club.table, club.ann.panel
    my_hand, card = table.buttons[0], panel.buttons[0]
    answer = await club.cat.tap("My hand", table)
    assert answer.private
    assert "not playing" in answer
    await club.ben.resign()
    for button, message in ((my_hand, table), (card, panel)):
        answer = await club.ann.tap_stale(button, message)
        assert answer.private
        assert "is over" in answer


async def test_made_up_and_outdated_buttons_change_nothing(club):
    await club.set_up(ANN_TO_LEAD)
    before = await club.store.games.load(1)
    ids = [
        "play:1",
        "crib:fly:1:0:",
        "crib:play:1:1:8C",
        "crib:play:1:1:",
        "crib:play:1:1:zz",
        "crib:play:9:1:5H",
    ]
    ids += [
        "crib:throw:1:1:5H6H",
        "crib:claim:1:0:",
        "crib:end!:1:0:",
        "crib:rematch:1:0:",
        "crib:setting:0:0:x",
    ]
    for custom_id in ids:
        assert (await club.ann.tap_stale({"custom_id": custom_id}, club.ann.panel)).private
    assert "not your turn" in await club.ben.tap_stale(club.ben.panel.buttons[0], club.ben.panel)
    assert await club.store.games.load(1) == before


async def test_my_hand_opens_the_same_panel_and_the_next_deal_follows_the_player(club):
    await club.set_up(ANN_TO_LEAD)
    private = await club.ann.tap("My hand", club.table)
    assert private.private
    assert private.cards == club.ann.dms[0].cards
    await club.ann.tap("7♦", private)
    await club.ben.tap("8♣")
    assert "Count 15" in private
    assert "Count 15" in club.ann.dms[0]
    await club.play(until=lambda: "Deal 2" in club.table)
    assert len(club.ann.dms) == 1
    assert club.ann.sees()[-1].id == club.ann.panel.id
    assert not private.buttons


async def test_the_choice_of_place_is_remembered(club):
    page = await club.ann.command("settings")
    assert "Hand in channel ✓" in (await club.ann.tap("Hand in channel", page)).labels
    await club.restart()
    await club.challenge()
    assert club.ann.dms == []
    assert len(club.ann.panel.cards) == 6
    await club.ann.tap("Hand by DM", page)
    assert len(club.ann.dms[0].cards) == 6


async def test_resigning_asks_first_and_dodges_no_skunk(club):
    await club.set_up(at(70, 89, ANN_TO_LEAD + "play: 7D"))
    asking = await club.ann.ask_to_resign()
    assert "not a skunk" in asking
    await club.ann.tap("Keep playing", asking)
    asking = await club.ann.ask_to_resign()
    await club.ben.tap("8♣")
    assert "a loss and **a skunk**" in await club.ann.tap("Resign", asking)
    await club.ann.tap("Resign", asking)
    assert "Ben wins, 91–70\nAnn resigned.\n🦨 **Ann is skunked!**" in club.last


async def test_cards_are_text_until_their_faces_are_uploaded(club):
    assert len(club.requests("POST", "/emojis")) == 52
    await club.restart()
    assert len(club.requests("POST", "/emojis")) == 52
    club.env.inject_error("GET", "/applications/*/emojis", status=403, code=50001)
    await club.restart()
    await club.set_up(ANN_TO_LEAD)
    assert "Starter `2♥`" in club.table
    assert "emoji" not in club.ann.panel.buttons[0]


async def test_bens_unseen_cards_change_nothing_that_anyone_else_can_read(tmp_path):
    """Every word, custom id and picture is the same, whatever Ben holds or threw."""

    async def watch(name, bens):
        async with open_club(tmp_path / name) as club:
            seen = []

            def look():
                for message in (*club.ann.dms, *club.ann.sees(), *club.cat.sees()):
                    picture = message.raw.attachments and (
                        club.picture(message),
                        message.raw.attachments[0]["description"],
                    )
                    seen.append(
                        (message.text, str(message.buttons).replace(club.store.runs.stamp, ""), picture)
                    )

            await club.set_up(ANN_TO_LEAD.replace("8C 9D AH QD / 2C 3C", bens))
            await club.ann.tap("My hand", club.table)
            await club.cat.tap("My hand", club.table)
            for person, card in ((club.ann, "7♦"), (club.ben, "8♣"), (club.ann, "6♥")):
                await person.tap(card)
                look()
            await club.ann.command("games")
            await club.ann.resign()
            look()
            return seen

    one = await watch("one.db", "8C 9D AH QD / 2C 3C")
    other = await watch("other.db", "8C 4S JC 3H / KD 9S")
    assert one == other


async def test_no_renderer_is_given_the_shuffles_secret_until_the_game_is_over(club):
    table = await club.room.table(await club.set_up(ANN_TO_LEAD))
    assert table.scene().secret is None
    await club.ann.resign()
    assert table.scene().secret == bytes(32).hex()
