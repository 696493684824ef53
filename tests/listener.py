"""A player with a screen reader, who hears each new message once, and never an edit or a picture."""

import re

RANKS = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
CARD = rf"(?:{RANKS}) of (?:clubs|diamonds|hearts|spades)"
# Anything that is not plain punctuation: emoji, suit signs, ticks, and the code of a card's emoji.
UNSPOKEN = re.compile(r"[^\x00-\x7f·…–−“”]|<:\w+:\d+>")


async def choose_words_only(person, setting="on"):
    await person.tap(f"Words only {setting}", await person.command("settings"))


def check_spoken(seen):
    assert not UNSPOKEN.search(" ".join([seen.raw.content, seen.text, *seen.labels])), seen
    assert not seen.raw.attachments
    assert seen.labels == seen.enabled
    assert not any(button.get("emoji") for button in seen.buttons)


class Listener:
    def __init__(self, person):
        self.person = person
        self.heard = {}

    @property
    def panels(self):
        mine = [*self.person.dms, *(seen for seen in self.person.sees() if seen.private)]
        return sorted((seen for seen in mine if "**Deal " in seen), key=lambda seen: seen.id)

    def listen(self):
        """What is newly announced."""
        new = [seen for seen in self.panels if seen.id not in self.heard]
        for seen in new:
            check_spoken(seen)
            self.heard[seen.id] = seen.text
        return [seen.text for seen in new]

    async def obey(self, said):
        """Do as the first line says, knowing only what was said."""
        instruction, tap = said.splitlines()[0], self.person.tap
        if instruction.startswith("**Count your"):
            await tap("4")
        elif instruction.startswith("**Agree"):
            await self._call(said)
        elif instruction.startswith("**Pick"):
            picked = _cards(said, r"You hold (.*)\.")[: 2 if "two cards" in instruction else 1]
            for card in picked:
                await tap(card.capitalize())
            await tap("Throw: the " + " and the ".join(picked))
        else:
            assert "play a card" in instruction, said
            too_high = _cards(said, r"(.*) would pass 31")
            playable = [
                card.capitalize() for card in _cards(said, r"You hold (.*)\.") if card not in too_high
            ]
            assert [label for label in self.person.panel.labels if re.search(CARD, label.lower())] == playable
            await tap(playable[0])

    async def _call(self, said):
        if re.findall(r"claimed (\d+)", said)[-1] == "4":
            await self.person.tap("Muggins!")
            await self.person.tap("6")
        else:
            await self.person.tap("Agree")


def _cards(said, sentence):
    return re.findall(CARD, " ".join(re.findall(sentence, said)))
