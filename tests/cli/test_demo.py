"""The demo, in a real browser at phone width."""

import re
import shutil
import signal
import subprocess

import pytest
from playwright.async_api import async_playwright, expect

from tests.command_line import CRIBBAGE, environment

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
CARD = re.compile(r"(10|[2-9AJQK])[♣♦♥♠]")


@pytest.fixture
def demo_url(tmp_path):
    """What `start.py` runs for someone who has no token yet."""
    settings = environment(BROWSER="true")
    with subprocess.Popen(
        [*CRIBBAGE, "start"], cwd=tmp_path, env=settings, stdout=subprocess.PIPE, text=True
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


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")
async def test_a_newcomer_can_start_a_game_and_throw(demo_url):
    expect.set_options(timeout=60_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(demo_url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await page.locator("#channel-composer-input").press_sequentially("/cribbage vs-bot")
        await page.get_by_role("option").filter(has_text="vs-bot").click()
        await page.locator("#send-message").click()

        channel = page.locator("#channel-timeline")
        cards = channel.get_by_role("button").filter(has_text=CARD)
        for picked in range(2):
            await cards.nth(picked).click()
            await expect(cards.nth(picked)).to_contain_text("✓")
        await channel.get_by_role("button", name="Throw to Computer's crib").click()
        await expect(channel).to_contain_text("Your lead")
        await expect(cards).to_have_count(4)
