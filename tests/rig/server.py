"""simcord's model of Discord, served over HTTP, with what simcord leaves out.

That is: real time, rate limits, nonces, the invite link's permissions, archived threads, user installs,
an entry-point command, quarantine, a slow uplink, and faults.
"""

import asyncio
import json
import math
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatch
from io import BytesIO
from itertools import chain
from random import Random
from types import SimpleNamespace

import discord
from aiohttp import web
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.ops.guilds import DEFAULT_EVERYONE_PERMISSIONS
from simcord.http import router

from tests.rig.gateway import Gateway
from tests.rig.user_installs import UserInstalls

TOKEN = "rig.secret.token"
GLOBAL_LIMIT = 50
CHANNEL_LIMIT, CHANNEL_SECONDS = 5, 5
NONCE_SECONDS = 300
# As reported for an interaction's token: all of its requests, and then its follow-ups.
TOKEN_LIMIT, TOKEN_SECONDS = 5, 2
FOLLOW_UP_LIMIT, FOLLOW_UP_SECONDS = 30, 60
# As reported, in requests and seconds: a server's new threads, new emojis, and a channel's old messages.
THREADS, EMOJIS, OLD_EDITS = (50, 300), (1, 1.5), (3, 6)
OLD_SECONDS = 3600
ENTRY_POINT = 4
# Requests take turns on a slow uplink, as connections do, with this many bytes a turn.
TURN_BYTES = 4096
INVITE_PERMISSIONS = 309237697536
# Those marked "after" carry the request out first, so the bot cannot tell whether it took effect.
FAULTS = ("429", "500", "502", "503", "drop", "500 after", "drop after")

_MESSAGES = re.compile(r"/channels/(\d+)/messages")


@dataclass
class Call:
    """One request from the bot."""

    at: float
    method: str
    path: str
    body: dict
    files: list
    result: object = None

    @property
    def counts_globally(self):
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    @property
    def channel_id(self):
        return (found := _MESSAGES.match(self.path)) and int(found[1])

    @property
    def message(self):
        """The one that it posted or edited, as it left it. Empty if there is none."""
        result = self.result if isinstance(self.result, dict) else {}
        result = result.get("resource", {}).get("message", result)
        return result if "channel_id" in result else {}


@dataclass
class Trouble:
    """What becomes of the requests that match, until `times` runs out or it is `end`ed."""

    method: str
    path: str
    status: int = 0
    code: int = 0
    retry_after: float = 0
    # "answer" never answers, "body" stops after the headers, and "after" carries the request out in silence.
    hang: str = ""
    with_files: bool = False
    times: float = math.inf
    hits: int = 0

    def takes(self, call):
        matches = fnmatch(call.method, self.method) and fnmatch(call.path, self.path)
        if matches and self.hits < self.times and (call.files or not self.with_files):
            self.hits += 1
            return True
        return False

    def end(self):
        self.times = 0


class Discord:
    def __init__(self, *, failing=0.0, rate_limits=True, token_limits=None, seed=0):
        self.backend = Backend()
        self.gateway = Gateway(self.backend)
        self.installs = UserInstalls(self.backend)
        self.failing, self.rate_limits = failing, rate_limits
        self.token_limits = rate_limits if token_limits is None else token_limits
        self.token = TOKEN
        # Buckets of their own, by the end of a POST's path. That of threads slows no test, so is always on.
        self.windows = {"/threads": THREADS} | ({"/emojis": EMOJIS} if rate_limits else {})
        # In bytes a second, shared by all requests.
        self.uplink = math.inf
        # The least and most seconds that a request then takes to be answered.
        self.latency = (0, 0)
        # The command that Discord adds when Activities are switched on.
        self.entry_point = None
        # Where a quarantined bot is stopped: as it goes to "open" a DM, or to "send" a DM's first message.
        self.quarantine = None
        # Requests that simcord lacks, or answers too simply: a function of the call, by method and path.
        commands = f"/applications/{self.backend.application_id}/commands"
        self.routes = {
            ("GET", "/gateway/bot"): self._gateway_address,
            ("GET", commands): self._commands,
            ("PUT", commands): self._sync,
        }
        self._troubles = []
        # Each is told of every request that is carried out.
        self.watchers = []
        self.statuses = Counter()
        self.global_times = []
        # Messages that were posted again only after their nonce had been forgotten.
        self.late_repeats = set()
        self._chance = Random(seed)
        self._skipped = self._link_free_at = 0.0
        self._last_second = deque()
        self._buckets = defaultdict(lambda: [0.0, 0])
        self._nonces = {}
        # simcord's logs would otherwise grow without end.
        self.backend.http_requests = self.backend.transcript = deque(maxlen=0)
        self.backend.clock._epoch = datetime.fromtimestamp(0, UTC)
        self.tick()

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/", self.gateway.serve)
        app.router.add_route("*", "/api{path:/.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def tick(self):
        """Bring simcord's clock up to the real one, which makes its 3 s and 15 minute deadlines real."""
        self.backend.clock.elapsed = time.time() + self._skipped

    def skip(self, seconds):
        """Age every token and nonce, without telling the bot."""
        self._skipped += seconds
        self.tick()

    def trouble(self, method, path, **what):
        """`method` and `path` may have wildcards."""
        self._troubles.append(Trouble(method, path, **what))
        return self._troubles[-1]

    def switch_on_activities(self):
        self.entry_point = {
            "id": str(self.backend.snowflake()),
            "application_id": str(self.backend.application_id),
            "type": ENTRY_POINT,
            "name": "launch",
            "description": "Launch an activity",
            "handler": 2,
            "integration_types": [0, 1],
        }

    def create_guild(self, name):
        """One that has added the bot by its invite link, and gives it nothing more."""
        guild = self.backend.create_guild(name)
        for role in guild.roles.values():
            role.permissions = INVITE_PERMISSIONS if role.managed else 0
        guild.members_role = self.backend.create_role(
            guild.id, "members", permissions=DEFAULT_EVERYONE_PERMISSIONS
        )
        return guild

    async def _serve(self, request):
        try:
            call = Call(time.monotonic(), request.method, request.match_info["path"], *await _read(request))
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        # What the bot has handed to its socket still arrives, even if the bot has since hung up.
        await self._cross_uplink(request.content.total_bytes + sum(map(len, chain(*request.raw_headers))))
        if any(self.latency):
            await asyncio.sleep(self._chance.uniform(*self.latency))
        call.at = time.monotonic()
        self.tick()
        trouble = next((each for each in self._troubles if each.takes(call)), None)
        if trouble and trouble.hang == "after":
            self._respond(request, call)
        if trouble and trouble.hang:
            return await _hang(request, trouble.hang)
        response = _refusal(trouble) if trouble else self._respond(request, call)
        self.statuses["dropped" if response is None else response.status] += 1
        if response is None and request.transport:
            request.transport.abort()
        return web.Response() if response is None else response

    async def _cross_uplink(self, size):
        while size > 0 and self.uplink < math.inf:
            now = time.monotonic()
            self._link_free_at = max(now, self._link_free_at) + min(size, TURN_BYTES) / self.uplink
            size -= TURN_BYTES
            await asyncio.sleep(self._link_free_at - now)

    def _respond(self, request, call):
        if call.counts_globally and request.headers.get("Authorization") != f"Bot {self.token}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        refusal, headers = self._limit(call)
        if refusal is not None:
            return refusal
        fault = self._chance.choice(FAULTS) if self._chance.random() < self.failing else ""
        if not fault or fault.endswith("after"):
            response = self._carry_out(call, dict(request.query), headers)
        match fault.split():
            case ["drop", *_]:
                return None
            case ["429"]:
                return _too_many(0.2)
            case [status, *_]:
                return _json({"code": 0, "message": "injected"}, int(status))
        return response

    def _limit(self, call):
        if not call.counts_globally:
            return self._limit_token(call)
        self.global_times.append(call.at)
        for end, window in self.windows.items():
            if call.method == "POST" and call.path.endswith(end):
                return self._spend(call, end, (end, self._server_of(call)), *window)
        if not self.rate_limits:
            return None, {}
        while self._last_second and self._last_second[0] <= call.at - 1:
            self._last_second.popleft()
        if len(self._last_second) >= GLOBAL_LIMIT:
            self.statuses["global 429"] += 1
            return _too_many(self._last_second[0] + 1 - call.at, is_global=True), {}
        self._last_second.append(call.at)
        # Posts and edits share one bucket here, which is no kinder than Discord is reported to be.
        limit = CHANNEL_LIMIT if call.channel_id else GLOBAL_LIMIT
        seconds, name = (CHANNEL_SECONDS, "messages") if call.channel_id else (1, call.path)
        refusal, headers = self._spend(call, name, call.channel_id or call.path, limit, seconds)
        if refusal is None and self._edits_an_old_message(call):
            # The headers of a success do not show this one.
            refusal, _ = self._spend(call, name, ("old edits", call.channel_id), *OLD_EDITS)
        return refusal, headers

    def _server_of(self, call):
        found = re.match(r"/channels/(\d+)", call.path)
        channel = found and self.backend.channels.get(int(found[1]))
        return channel and channel.guild_id

    def _edits_an_old_message(self, call):
        if not (call.method == "PATCH" and call.channel_id):
            return False
        sent = discord.utils.snowflake_time(int(call.path.split("/")[-1]))
        return self.backend.clock.elapsed - sent.timestamp() > OLD_SECONDS

    def _limit_token(self, call):
        if not (self.token_limits and call.path.startswith("/webhooks/")):
            return None, {}
        token = call.path.split("/")[3]
        refusal, headers = self._spend(call, "token", token, TOKEN_LIMIT, TOKEN_SECONDS)
        if refusal is None and call.method == "POST":
            # A shared limit, which the headers of a success do not show.
            key = "follow-ups", self.backend.interaction_by_token(token).channel_id
            refusal, _ = self._spend(call, "follow-ups", key, FOLLOW_UP_LIMIT, FOLLOW_UP_SECONDS)
        return refusal, headers

    def _spend(self, call, name, key, limit, seconds):
        bucket = self._buckets[key]
        if call.at >= bucket[0]:
            bucket[:] = call.at + seconds, 0
        bucket[1] += 1
        wait = bucket[0] - call.at
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - bucket[1])),
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }
        return (_too_many(wait, headers=headers) if bucket[1] > limit else None), headers

    def _carry_out(self, call, query, headers):
        try:
            call.result = self._route(call, query)
        except BackendError as error:
            if error.code == 10015:  # simcord's word for a dead token, which Discord reports like this
                return _json({"code": 50027, "message": "Invalid Webhook Token"}, 401)
            return _json(error.to_json(), error.status, headers)
        for watcher in self.watchers:
            watcher(call)
        return web.Response(status=204) if call.result is None else _json(call.result, 200, headers)

    def _gateway_address(self, _):
        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": limits}

    def _commands(self, _):
        kept = [*self.backend.commands.get(None, {}).values(), *filter(None, [self.entry_point])]
        return [_as_discord_keeps(command) | {"version": "1"} for command in kept]

    def _sync(self, call):
        entry_point = next((each for each in call.body if each["type"] == ENTRY_POINT), None)
        if self.entry_point and not entry_point:
            raise BackendError(
                400, 50240, "You cannot remove this app's Entry Point command in a bulk update"
            )
        self.entry_point = entry_point
        ours = [each for each in call.body if each is not entry_point]
        router.dispatch(self.backend, call.method, call.path, json=ours, params={}, files=[])
        return self._commands(call)

    def _check_quarantine(self, call):
        backend = self.backend
        in_a_new_dm = call.channel_id in backend.dm_channels.values() and not any(
            not message.is_ephemeral for message in backend.messages.get(call.channel_id, {}).values()
        )
        if in_a_new_dm or (self.quarantine == "open" and call.path == "/users/@me/channels"):
            raise BackendError(403, 20026, "Your bot has been flagged by our anti-spam system")

    def _route(self, call, query):
        backend = self.backend
        if self.quarantine and call.method == "POST":
            self._check_quarantine(call)
        if route := self.routes.get((call.method, call.path)):
            return route(call)
        if call.path.endswith("/callback") and call.body["type"] == 7:
            # Only a PATCH is documented to keep the files that it does not name.
            call.body["data"].setdefault("attachments", [])
        if (
            call.path.startswith("/webhooks/")
            and not backend.interaction_by_token(call.path.split("/")[3]).responded
        ):
            raise BackendError(404, 10015, "Unknown Webhook")
        if call.channel_id:
            self._check_channel(call)
        nonce = call.body.get("nonce") if call.channel_id else None
        if nonce and len(nonce) > 25:
            raise BackendError(400, 50035, "nonce: Must be 25 or fewer characters long.")
        if nonce in self._nonces and backend.clock.elapsed - self._nonces[nonce][0] < NONCE_SECONDS:
            return serializers.message_payload(backend, backend.get_message(*self._nonces[nonce][1:]))
        result = router.dispatch(
            backend, call.method, call.path, json=call.body or None, params=query, files=call.files
        )
        if nonce in self._nonces:
            self.late_repeats.add(int(result["id"]))
        if nonce:
            self._nonces[nonce] = (backend.clock.elapsed, call.channel_id, int(result["id"]))
        backend.cdn._blobs.clear()
        return result

    def _check_channel(self, call):
        backend = self.backend
        channel = backend.get_channel(call.channel_id)
        if call.files and channel.guild_id:
            granted = backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
            if not discord.Permissions(granted).attach_files:
                raise BackendError(403, 50013, "Missing Permissions")
        thread = channel.thread_metadata
        if thread and thread.archived and call.method == "PATCH":
            raise BackendError(400, 50083, "Thread is archived")
        if thread and thread.locked:
            raise BackendError(403, 160005, "Thread is locked")
        if thread:
            thread.archived = False


def _as_discord_keeps(value):
    """Without the fields that are empty or false, with permissions as text, and with sets sorted."""
    if isinstance(value, list):
        return [_as_discord_keeps(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: _as_discord_keeps(each) for key, each in value.items() if each is not False and each != []}
    if kept.get("default_member_permissions") is not None:
        kept["default_member_permissions"] = str(kept["default_member_permissions"])
    for key in ("channel_types", "contexts", "integration_types"):
        if kept.get(key):
            kept[key] = sorted(kept[key])
    return kept


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), []
    body, files = {}, []
    async for part in await request.multipart():
        data = await part.read()
        if part.filename:
            files.append(SimpleNamespace(fp=BytesIO(data), filename=part.filename, description=None))
        else:
            body = json.loads(data)
    for file, declared in zip(files, body.get("data", body).get("attachments", ()), strict=False):
        file.description = declared.get("description")
    return body, files


async def _hang(request, where):
    response = web.StreamResponse(headers={"Content-Type": "application/json", "Content-Length": "99"})
    if where == "body":
        await response.prepare(request)
    while request.transport and not request.transport.is_closing():  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return response


def _refusal(trouble):
    if trouble.retry_after:
        return _too_many(trouble.retry_after)
    return _json({"code": trouble.code, "message": "injected"}, trouble.status)


def _json(payload, status=200, headers=None):
    # discord.py wants exactly this type, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(payload).encode(), status=status, headers=headers)


def _too_many(wait, is_global=False, headers=None):
    payload = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
    return _json(payload, 429, {"Via": "1.1 rig", **(headers or {})})
