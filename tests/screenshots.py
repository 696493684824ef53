"""Photograph the bot's screens at phone width: `python -m tests.screenshots [TOUR...]`.

Needs Chromium on the PATH. The pictures go to `screenshots/`, as NAME.png and NAME-light.png.
"""

import asyncio
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops
from playwright.async_api import async_playwright

from bot.chat.simulator import DiscordPage
from tests.club import open_club
from tests.tours import every_tour

FOLDER = Path("screenshots")
PHONE = {"width": 390, "height": 844}
RECENT = 4
# These make `readme.png`, which is copied to `docs/screenshot.png`.
IN_THE_README = ("game-play", "game-show", "game-result-dm")
# These are cropped into `guide/`, which is copied to `docs/pictures`.
IN_THE_GUIDE = ("game-challenge", "game-throw", *IN_THE_README)
LIGHT_THEME = Path(__file__).with_name("light_theme.css")
READY = "() => window.simcordPreview?.ready"
# The simulator's own toolbar is no part of what a player sees.
BARE = """() => {
    for (const part of document.querySelectorAll('[data-workbench]')) part.style.display = 'none';
}"""


class Camera:
    def __init__(self, club, browser):
        self._club, self._browser = club, browser

    async def __call__(self, name, person, *, dm=False, chat=None, height=PHONE["height"]):
        env = self._club.env
        if chat and person.id not in env.backend.guilds[self._club.guild.id].members:
            person.join(self._club.guild)
        channel = person.user.dm_channel if dm else self._club.channel
        # The page loads every picture in the history, slowly, so it is given only what could be on screen.
        history = env.backend.messages[channel.id]
        recent = list(history.values())[-RECENT:]
        if chat:
            # The page can show only a server's channel.
            recent = [replace(seen.raw, channel_id=channel.id) for seen in person.sees()[-RECENT:]]
        env.backend.messages[channel.id] = {each.id: each for each in recent}
        async with DiscordPage(env, self._club.channel, [person.member]) as preview:
            # The page's own policy would refuse the light theme's stylesheet.
            page = await self._browser.new_page(
                viewport=PHONE | {"height": height}, device_scale_factor=2, bypass_csp=True
            )
            await page.goto(preview.url)
            await page.wait_for_function(READY, timeout=180_000)
            if dm:
                await page.get_by_label("Viewing as").select_option(label=f"{person.user.name}'s DMs")
                await page.locator("#channel-name", has_text=re.compile("^Cribbage")).wait_for()
                await page.wait_for_function(READY)
            await page.evaluate(BARE)
            await page.wait_for_timeout(400)
            await page.evaluate("document.getElementById('channel-timeline').scrollTop = 1e6")
            await page.wait_for_timeout(200)
            await page.screenshot(path=FOLDER / f"{name}.png")
            await page.add_style_tag(path=LIGHT_THEME)
            await page.screenshot(path=FOLDER / f"{name}-light.png", animations="disabled")
            await page.close()
        env.backend.messages[channel.id] = history
        if chat:
            env.backend.remove_member(self._club.guild.id, person.id)


def side_by_side(names):
    pictures = [Image.open(FOLDER / f"{name}.png") for name in names]
    # The messages alone, without the phone's bars or the margin for avatars.
    width, height = pictures[0].size
    pictures = [each.crop((0.15 * width, 0.122 * height, width, 0.89 * height)) for each in pictures]
    (width, height), gap = pictures[0].size, 24
    sheet = Image.new("RGB", (len(pictures) * (width + gap) - gap, height), "white")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * (width + gap), 0))
    return sheet.resize((sheet.width * 2 // 3, sheet.height * 2 // 3), Image.Resampling.LANCZOS)


def message_alone(name):
    picture = Image.open(FOLDER / f"{name}.png").convert("RGB")
    width, height = picture.size
    picture = picture.crop((0.15 * width, 0.09 * height, width, 0.92 * height))
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    *_, bottom = ImageChops.difference(picture, background).getbbox()
    return picture.crop((0, 0, picture.width, min(picture.height, bottom + 20)))


def save_for_the_docs():
    side_by_side(IN_THE_README).quantize(dither=Image.Dither.NONE).save(FOLDER / "readme.png")
    (FOLDER / "guide").mkdir(exist_ok=True)
    for name in IN_THE_GUIDE:
        picture = message_alone(name).quantize(method=Image.Quantize.FASTOCTREE)
        picture.save(FOLDER / "guide" / f"{name.split('-')[1]}.png", optimize=True)


async def main(names):
    tours = every_tour()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in names or tours:
            with TemporaryDirectory() as scratch:
                async with open_club(Path(scratch, "tour.db")) as club:
                    await tours[name](club, Camera(club, browser))
            if name == "game":
                save_for_the_docs()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    asyncio.run(main(sys.argv[1:]))
