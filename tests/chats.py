"""Friends who share no server with the bot, in a chat where it can only answer."""

from simcord import interactions
from simcord.results import InteractionResult

from tests.club import Person
from tests.rig.user_installs import UserInstalls

COMMAND, COMPONENT, FORM = 2, 3, 5


def command_data(user, channel_id, name, options):
    root = user._env.backend.commands[None]["cribbage", 1]
    leaf, nesting = interactions.walk_to_subcommand(root, [name])
    options = {key.replace("_", "-"): getattr(value, "user", value) for key, value in options.items()}
    built, resolved = interactions.build_options(user, name, leaf, options, channel_id=channel_id)
    nested = interactions.nest_options(root, nesting, built)
    return {"id": root["id"], "name": "cribbage", "type": 1, "options": nested, "resolved": resolved}


def form_data(modal, typed):
    """What Discord sends when a form is filled in. `typed` is by the name of each blank."""
    labels = []
    for label in modal["components"]:
        box = {field: label["component"][field] for field in ("type", "id", "custom_id")}
        value = typed[box["custom_id"]]
        assert len(value) <= label["component"]["max_length"]
        assert value or not label["component"].get("required", True)
        labels.append({"type": label["type"], "id": label["id"], "component": box | {"value": value}})
    return {"custom_id": modal["custom_id"], "components": labels}


class Friend(Person):
    """Commands go to their chat, unless they are given their DM with the bot."""

    chat = None

    def install(self):
        self.chat.installs.installers.add(self.id)

    def sees(self, channel=None):
        return self.club.messages(channel or self.chat, self)

    @property
    def table(self):
        return [seen for seen in self.sees() if seen.text.startswith("###") and " v " in seen][-1]

    async def command(self, name, channel=None, **options):
        if channel:
            assert self.id in self.chat.installs.installers
            return await super().command(name, channel, **options)
        root = self.club.env.backend.commands[None]["cribbage", 1]
        self.chat.installs.check_command(self.chat.place, self.id, root)
        return await self._send(COMMAND, command_data(self.user, self.chat.id, name, options))

    async def tap(self, label, on=None):
        seen = on or self.panel
        if seen.raw.channel_id != self.chat.id:
            return await super().tap(label, seen)
        assert label in seen.enabled, seen
        return await self.tap_stale(seen.buttons[seen.labels.index(label)], seen)

    async def tap_stale(self, button, on):
        return await self._send(COMPONENT, self.club.tap_data(button), on.raw)

    async def fill_in(self, label, on=None, **typed):
        seen = on or self.panel
        if seen.raw.channel_id != self.chat.id:
            return await super().fill_in(label, seen, **typed)
        held = await self.open_form(label, seen)
        return await self._send(FORM, form_data(self.last_result.modal, held | typed), seen.raw)

    async def _send(self, kind, data, message=None):
        env = self.club.env
        record, payload = self.chat.installs.payload(self.chat.place, self.id, kind, data, message)
        env.backend.emit("INTERACTION_CREATE", payload)
        await env.settle()
        self.last_result = InteractionResult(env, record)
        return self._answer(self.last_result)

    def _answer(self, result):
        """What they would look at: a private message after the answer, or else the answer."""
        answer = super()._answer(result)
        mine = {each.id for each in result.followups}
        return next((seen for seen in self.sees() if seen.id in mine and seen.private), answer)


class Chat:
    """Only its first person has installed the app."""

    def __init__(self, club, *names, server=False):
        backend = club.env.backend
        self.club = club
        self.installs = getattr(backend, "user_installs", None) or UserInstalls(backend)
        self.people = [Friend(club, club.env.create_user(name)) for name in names]
        self.place = (self.installs.server if server else self.installs.dm)(
            *(each.id for each in self.people)
        )
        self.id = self.place.id
        for person in self.people:
            person.chat = self
        self.people[0].install()

    @property
    def public(self):
        return self.club.messages(self)

    async def challenge(self, **options):
        host, friend, *_ = self.people
        await friend.tap("Accept", await host.command("challenge", friend=friend, **options))
