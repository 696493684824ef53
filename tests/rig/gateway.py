"""Discord's gateway: one shard, with heartbeats, resuming and forced reconnects."""

import asyncio
import json
from collections import deque

from aiohttp import WSMsgType, web
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
# What a client with only the guilds intent is sent.
_FORWARDED = (
    "INTERACTION_",
    "CHANNEL_",
    "THREAD_CREATE",
    "THREAD_UPDATE",
    "THREAD_DELETE",
    "GUILD_CREATE",
    "GUILD_DELETE",
)


class Gateway:
    def __init__(self, backend):
        self.url = None
        self.connected = asyncio.Event()
        self.resumes = 0
        self._backend = backend
        self._outbox = self._request = None
        self._sequence = 0
        self._recent = deque(maxlen=2000)
        backend.subscribers.append(self._forward)

    def _forward(self, event, payload):
        if event.startswith(_FORWARDED):
            self._dispatch(event, payload)

    def _dispatch(self, event, payload):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": payload})
        self._recent.append((self._sequence, frame))
        if self.connected.is_set():
            self._outbox.put_nowait(frame)

    def reconnect(self, how):
        """`asked` is Discord's polite request, `dropped` cuts the line, and `forgotten` ends the session."""
        if not self.connected.is_set():
            return
        self.connected.clear()
        if how == "dropped":
            self._request.transport.abort()
        else:
            self._outbox.put_nowait(
                json.dumps({"op": RECONNECT if how == "asked" else INVALID_SESSION, "d": False})
            )

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))

        async def write():
            while not socket.closed:
                await socket.send_str(await outbox.get())

        writer = asyncio.create_task(write())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(json.loads(frame.data), request, outbox)
        finally:
            if self._outbox is outbox:
                self.connected.clear()
            writer.cancel()
            await asyncio.gather(writer, return_exceptions=True)
        return socket

    def _receive(self, frame, request, outbox):
        if frame["op"] == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": ACK}))
        if frame["op"] not in (IDENTIFY, RESUME):
            return
        self._outbox, self._request = outbox, request
        self.connected.set()
        if frame["op"] == IDENTIFY:
            self._ready()
            return
        self.resumes += 1
        for sequence, missed in self._recent:
            if sequence > frame["d"]["seq"]:
                outbox.put_nowait(missed)
        self._dispatch("RESUMED", {})

    def _ready(self):
        backend = self._backend
        self._recent.clear()
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in backend.guilds],
            "session_id": "rig",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        self._dispatch("READY", ready)
        for guild in backend.guilds.values():
            payload = serializers.guild_create_payload(backend, guild)
            # Without the members intent, the only member that a bot is told of is itself.
            me = [member for member in payload["members"] if member["user"]["id"] == str(backend.bot_user.id)]
            self._dispatch("GUILD_CREATE", payload | {"members": me})
