"""The page that `/cribbage help` answers with."""

from bot.render.screen import Screen, lines

HELP = Screen(
    box=lines(
        "## Cribbage",
        "`/cribbage challenge` a friend",
        "`/cribbage vs-bot` play the computer",
        "`/cribbage table` three or four players",
        "`/cribbage solitaire` and `squares`",
        "`/cribbage daily` the same cards for all",
        "`/cribbage review` your last game",
        "`/cribbage practice`, `count`, `discard`",
        "`/cribbage rules` learn to play",
        "`/cribbage games` your open games",
        "`/cribbage stats` wins and skunks",
        "`/cribbage leaderboard` this server's",
        "`/cribbage night` a club night",
        "`/cribbage privacy` your data",
        "`/cribbage settings` DMs and alerts",
        "### How a deal goes",
        "1. Your six cards come by DM, or tap *My hand* on the table.",
        "2. Pick two, and throw them to the dealer's crib.",
        "3. Take turns to lay cards, up to 31. Fifteens, pairs and runs score.",
        "4. I count both hands and the crib, then deal again.",
        "### Winning",
        "First to 121 wins. A loser on 90 or less is skunked, and on 60 or less double skunked.",
        "### A fair shuffle",
        "Each game shows its shuffle's fingerprint at the start, and its secret at the end. "
        "The secret's SHA-256 is the fingerprint, so no card was changed on the way.",
    )
)
