"""What simcord leaves out: an app that users install, and the places that its bot is not in.

Where Discord's pages are silent, the less kind reading is taken.
"""

import re
from dataclasses import dataclass, field

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import EPHEMERAL_FLAG
from simcord.http import router
from simcord.interactions import base_payload

DM, GROUP_DM, TEXT = 1, 3, 0
SERVER, BOTS_DM, PRIVATE_CHANNEL = range(3)
USER_INSTALL = 1
FOLLOW_UPS = 5
NEW_MESSAGE = (4, 5)
IN_A_DM = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)
MEMBER = discord.Permissions(
    view_channel=True, send_messages=True, use_application_commands=True, use_external_apps=True
)


@dataclass
class Place:
    id: int
    type: int
    people: set
    guild_id: int | None = None
    # Those whose public answers are made private. The payloads of the second sort give no sign of it.
    restricted: set = field(default_factory=set)
    quietly_restricted: set = field(default_factory=set)


class UserInstalls:
    def __init__(self, backend):
        self.backend, backend.user_installs = backend, self
        self.installers = set()
        self.places = {}
        # Requests that a bot should know better than to make.
        self.violations = []

    def dm(self, *people):
        return self._place(DM if len(people) == 2 else GROUP_DM, people)

    def server(self, *people):
        """A channel in a server that has not added the app."""
        return self._place(TEXT, people, self.backend.snowflake())

    def _place(self, kind, people, guild_id=None):
        # With no guild, so that the gateway never tells the bot of it.
        channel = self.backend.create_channel(None, None, type=DM)
        self.places[channel.id] = Place(channel.id, kind, set(people), guild_id)
        return self.places[channel.id]

    def check_command(self, place, user_id, command):
        assert user_id in self.installers, "only someone who has installed the app sees its commands"
        assert USER_INSTALL in command["integration_types"]
        assert (SERVER if place.guild_id else PRIVATE_CHANNEL) in command["contexts"]

    def payload(self, place, user_id, kind, data, message=None):
        """As `base_payload`. Anyone there may tap, and the owner is then whoever installed the app."""
        assert user_id in place.people
        assert message is None or message.visible_to(user_id)
        record, payload = base_payload(
            self.backend, type=kind, channel_id=place.id, guild_id=None, user_id=user_id, data=data
        )
        owner = user_id if message is None else min(place.people & self.installers, default=user_id)
        payload |= {
            "authorizing_integration_owners": {str(USER_INSTALL): str(owner)},
            "context": PRIVATE_CHANNEL,
            "channel": {"id": str(place.id), "type": place.type},
            "app_permissions": str(IN_A_DM.value),
        }
        if place.guild_id:
            _move_to_server(payload, place, user_id)
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        return record, payload

    def check_request(self, method, path, body):
        """Refuse it as Discord would, or give the body that Discord would act on."""
        backend = self.backend
        if found := re.match(r"/channels/(\d+)", path):
            if int(found[1]) in self.places:
                self._violate(f"{method} {path}", BackendError(403, 50001, "Missing Access"))
            if method == "POST" and not self._may_dm(int(found[1])):
                raise BackendError(403, 50278, "Cannot send messages to this user: no mutual guilds")
        found = re.fullmatch(r"/webhooks/\d+/([^/]+)|/interactions/\d+/([^/]+)/callback", path)
        token = found and (found[1] or found[2])
        if method != "POST" or token not in backend.interaction_tokens:
            return body
        record = backend.interactions[backend.interaction_tokens[token]]
        if (place := self.places.get(record.channel_id)) is None:
            return body
        if found[1] and len(record.followup_ids) >= FOLLOW_UPS:
            self._violate("a sixth follow-up", BackendError(400, 40094, "Too many follow-up messages"))
        if record.user_id not in place.restricted | place.quietly_restricted:
            return body
        if found[1]:
            return _made_private(body)
        return body | {"data": _made_private(body.get("data") or {})} if body["type"] in NEW_MESSAGE else body

    def _may_dm(self, channel_id):
        backend = self.backend
        user_id = next((user for user, channel in backend.dm_channels.items() if channel == channel_id), None)
        shares_a_server = any(user_id in guild.members for guild in backend.guilds.values())
        return user_id is None or shares_a_server or user_id in self.installers

    def _violate(self, what, error):
        self.violations.append(what)
        raise error


def _move_to_server(payload, place, user_id):
    granted = discord.Permissions(MEMBER.value)
    granted.use_external_apps = user_id not in place.restricted
    member = {"roles": [], "joined_at": None, "flags": 0, "permissions": str(granted.value)}
    payload |= {
        "context": SERVER,
        "guild_id": str(place.guild_id),
        "guild": {"id": str(place.guild_id), "features": [], "locale": "en-US"},
        "member": member | {"user": payload.pop("user")},
    }
    payload["channel"] |= {"name": "general", "position": 0, "guild_id": str(place.guild_id)}


def _made_private(message):
    return message | {"flags": (message.get("flags") or 0) | EPHEMERAL_FLAG}


def _dispatch(backend, method, path, *, json=None, simcords=router.dispatch, **rest):
    if installs := getattr(backend, "user_installs", None):
        json = installs.check_request(method, path, json)
    return simcords(backend, method, path, json=json, **rest)


# Every request goes through it, in process and on loopback alike.
router.dispatch = _dispatch
