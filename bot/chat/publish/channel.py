"""A game's messages in its channel, posted in order from a stored bookmark."""

from collections.abc import Callable
from dataclasses import replace

import discord
from pydantic import BaseModel

from bot.chat import failures
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.chat.reply import Reply, now
from bot.play.game.table import Table
from bot.render.game.table import Post, PostKind, post_screen, posts
from bot.render.screen import Screen, lines
from bot.tasks import Tasks

ON_THEIR_WAY = "Your cards are on their way."
NO_PICTURES = "-# To draw the board here, I need the Attach Files permission."


class ChannelBookmark(BaseModel, frozen=True):
    posted: int
    # The last post's message. It is 0 if there is none to edit.
    message_id: int
    # How many times a table has had to be posted again. Each needs a nonce of its own.
    reposts: int = 0


class ChannelPublisher(Publisher):
    """The last message is edited until it is right, and only then is the next one posted."""

    def __init__(self, table: Table, sender: Sender, tasks: Tasks, settled: Callable[[], None]) -> None:
        super().__init__(f"game {table.id}: the table", sender, tasks, settled)
        # The game before, whose result should be in the channel ahead of this one's opening.
        self.comes_after: ChannelPublisher | None = None
        self._table = table
        self._channel_id = table.setup.venue.channel_id
        self._saved: ChannelBookmark | None = None
        self._mark = ChannelBookmark(posted=0, message_id=0)
        # A challenge's message becomes the opening, and a daily's opening is private.
        if table.setup.opening_id or not table.setup.policy.public:
            self._mark = ChannelBookmark(posted=1, message_id=table.setup.opening_id or 0)
        self._showing: Screen | None = None
        # After a crash or a failure, a post may be answered with an older message that had its nonce.
        self._in_doubt = False
        self._pictures = True
        # The last screen drawn, and everything that it was drawn from.
        self._drawn: tuple[object, Screen] | None = None

    async def open_with(self, reply: Reply) -> None:
        """Announce a new game as the answer to the command or tap that started it."""
        with self.held():
            screen, tapped = self._screen(Post(PostKind.OPENING)), reply.interaction.message
            if tapped and tapped.id == self._mark.message_id:
                self._showing = screen if await reply.update(screen) else None
            elif not self._table.setup.policy.public:
                await reply.private(replace(screen, text=lines(screen.text, ON_THEIR_WAY)))
            elif self._mark.posted or reply.interaction.channel_id != self._channel_id:
                await reply.private(f"The game is on. {ON_THEIR_WAY}")
            else:
                # Counted as posted even if the answer fails: an answer has no nonce, so it is not repeated.
                await reply.public(screen)
                self._mark = ChannelBookmark(posted=1, message_id=0)

    async def refresh(self) -> None:
        if not self._table.setup.venue.shared:
            return
        if self.comes_after:
            await self.comes_after.caught_up(None)
            self.comes_after = None
        await self._load()
        while self._table.record.channel_loss is None:
            try:
                if not await self._step():
                    return
            except discord.HTTPException as error:
                if not failures.is_refusal(error):
                    raise
                await self._refused(error)

    async def _load(self) -> None:
        if self._saved is None:
            stored = await self.sender.store.bookmarks.load(self._table.id, "feed", ChannelBookmark)
            self._in_doubt = stored is not None or any(self._table.record.game.state.prompts)
            self._saved = self._mark = stored or self._mark

    async def _step(self) -> bool:
        """Make the next request, if any is needed."""
        if self._mark != self._saved:
            await self.sender.store.bookmarks.save(self._table.id, "feed", self._mark)
            self._saved = self._mark
        due = posts(self._table.scene())
        more = self._mark.posted < len(due)
        last = due[self._mark.posted - 1]
        if self._mark.message_id and self._screen(last) != self._showing:
            async with self.sender.turn(self._channel_id, Priority.POST if more else Priority.EDIT):
                drawn_at = now()
                await self._edit(last)
            if not more:
                # In a busy channel it may never catch up, but it is behind only by what came since.
                self.behind_since = drawn_at
            return True
        if more:
            async with self.sender.turn(self._channel_id, Priority.POST):
                await self._post(due[self._mark.posted])
        return more

    async def _edit(self, post: Post) -> None:
        screen, showing, self._showing = self._screen(post), self._showing, None
        try:
            await self.sender.edit(self._channel_id, self._mark.message_id, screen, showing)
        except discord.HTTPException as error:
            # An archived thread takes no edits, but a new message opens it again.
            if error.code not in (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED):
                raise
            self._post_again()
        else:
            self._showing = screen

    async def _post(self, post: Post) -> None:
        screen, mark = self._screen(post), self._mark
        nonce = nonce_for(self._table.scene().fingerprint, self._table.id, mark.posted, mark.reposts)
        in_doubt, self._in_doubt = self._in_doubt, True
        try:
            message_id = await self.sender.send(self._channel_id, screen, nonce, silent=True)
        except discord.NotFound as error:
            if error.code != failures.MESSAGE_GONE:
                raise
            # An earlier attempt did get through, and has been deleted since.
            self._mark = mark.model_copy(update={"reposts": mark.reposts + 1})
            return
        self._mark = mark.model_copy(update={"posted": mark.posted + 1, "message_id": message_id})
        self._showing, self._in_doubt = None if in_doubt else screen, False

    def _post_again(self) -> None:
        self._mark = ChannelBookmark(
            posted=self._mark.posted - 1, message_id=0, reposts=self._mark.reposts + 1
        )

    def _screen(self, post: Post) -> Screen:
        sources = (post, self._table.scene(), len(self.sender.faces), self._pictures)
        if self._drawn is None or self._drawn[0] != sources:
            screen = post_screen(self._table.scene(), post, self.sender.faces)
            if screen.picture and not self._may_attach():
                screen = replace(screen, text=lines(screen.text, NO_PICTURES), picture=None)
            self._drawn = sources, screen
        return self._drawn[1]

    def _may_attach(self) -> bool:
        granted = self.sender.permissions_in(self._channel_id)
        return self._pictures and (granted is None or granted.attach_files)

    async def _refused(self, error: discord.HTTPException) -> None:
        """One more try without a picture, if that could be the cause. After that, never again."""
        granted = self.sender.permissions_in(self._channel_id)
        channel = self.sender.client.get_channel(self._channel_id)
        missing = (
            failures.missing_permissions(granted, isinstance(channel, discord.Thread))
            if granted is not None
            else ()
        )
        if error.code == failures.MISSING_PERMISSION and not missing and self._may_attach():
            self._pictures = False
        else:
            await self._table.lose_channel(failures.channel_loss(error.code, missing))
