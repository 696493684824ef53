"""The demo, in a real browser at phone width."""

import asyncio
import re
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from playwright.async_api import async_playwright, expect

from bot.chat.simulator import open_demo
from tests.club import Club
from tests.command_line import CRIBBAGE, environment

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
CARD = re.compile(r"(10|[2-9AJQK])[♣♦♥♠]")
READY = "() => window.simcordPreview?.ready"

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")


@pytest.fixture
def demo_url(tmp_path):
    """What `start.py` runs for someone who has no token yet."""
    settings = environment(BROWSER="true")
    # A shell's background job ignores Ctrl-C, and its children inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*CRIBBAGE, "start"],
        cwd=tmp_path,
        env=settings,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    ) as demo:
        try:
            said = ""
            while not (url := re.search(r"http://127\S+", said)):
                line = demo.stdout.readline()
                assert line, said
                said += line
            assert re.findall(r"^  (\d)\. ", said, re.M) == ["1", "2", "3"]
            yield url[0]
        finally:
            demo.send_signal(signal.SIGINT)
    assert list(tmp_path.iterdir()) == []


@asynccontextmanager
async def phone(url):
    expect.set_options(timeout=60_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(url)
        yield page, page.locator("#channel-timeline")


async def tap(page, label):
    await page.wait_for_function(READY)
    await page.locator("#channel-timeline").get_by_role("button", name=label).last.click()


async def view_as(page, name):
    await page.wait_for_function(READY)
    await page.get_by_label("Viewing as").select_option(label=name)
    await expect(page.locator("#channel-name")).to_have_text("Cribbage" if "DMs" in name else "cribbage")


async def throw(page):
    cards = page.locator("#channel-timeline").get_by_role("button").filter(has_text=CARD)
    for picked in range(2):
        await cards.nth(picked).click()
        await expect(cards.nth(picked)).to_contain_text("✓")
    await tap(page, "Throw to")
    return cards


@needs_chromium
async def test_a_newcomer_can_start_a_game_and_throw(demo_url):
    async with phone(demo_url) as (page, channel):
        await tap(page, "Play the computer")
        cards = await throw(page)
        await expect(channel).to_contain_text("Your lead")
        await expect(cards).to_have_count(4)


@needs_chromium
async def test_a_challenge_counts_down_by_itself_and_a_hand_comes_by_dm():
    async with open_demo() as demo, phone(demo.url) as (page, channel):
        running = asyncio.create_task(demo.keep_current())
        await tap(page, "Play a friend")
        await tap(page, "Challenge anyone")
        await expect(channel).to_contain_text("in 2 days")
        demo.env.backend.advance_clock(42 * 3600)
        await expect(channel).to_contain_text(re.compile("in [56] hours"))
        await view_as(page, "Dan")
        await tap(page, "Accept")
        await expect(channel).to_contain_text("Ann and Dan to throw")
        await view_as(page, "Dan's DMs")
        await throw(page)
        await view_as(page, "Cat")
        await expect(channel).to_contain_text("Ann to throw")
        await expect(channel.get_by_role("button").filter(has_text=CARD)).to_have_count(0)
        demo.env.backend.advance_clock(49 * 3600)
        await expect(channel).to_contain_text("Ann is out of time")
        await demo.close()
        await running


async def test_the_clock_is_the_real_one_and_each_move_starts_it_again():
    before = datetime.now(UTC)
    async with open_demo() as demo:
        env = demo.env
        assert before < env.now() < env.now() < datetime.now(UTC) + timedelta(seconds=1)
        club = Club(env, env.bot.services.store, None, None)
        await club.challenge()
        for _ in range(4):
            env.backend.advance_clock(100)
            await env.settle()
            assert "⏰" not in club.table
            assert any([await person.take_turn() for person in (club.ann, club.ben)])
