"""Two people's lifetime score, in a sentence."""

from collections.abc import Iterator, Sequence

from bot.model.rivalry import RATED_A_DAY, Meeting, Rivalry, Unrated
from bot.render.words import IN_WORDS, Faces, spelled

_UNRATED = {
    Unrated.FIRST_DEAL: "It ended in the first deal, so the win is unrated, and on no leaderboard.",
    Unrated.SETTLED: "A settled game is unrated, and on no leaderboard.",
    Unrated.DAILY_LIMIT: f"Unrated: two players get {spelled(RATED_A_DAY)} rated games a day together.",
}


def lifetime_score(rivalry: Rivalry, names: Sequence[str], faces: Faces, you: int | None = None) -> str:
    """`rivalry` is from the side of the first name, and `you` says which name is the reader's."""

    def score(one: int, other: int) -> str:
        return f"{one} to {other}" if faces is IN_WORDS else f"{one}–{other}"

    # With the games level, the skunks need a leader, or nobody could tell whose they were.
    ahead = int((rivalry.wins, rivalry.skunks_given) < (rivalry.losses, rivalry.skunks_taken))
    rivalry = rivalry.turned() if ahead else rivalry
    leads = "You lead" if ahead == you else f"{names[ahead]} leads"
    games, skunks = score(rivalry.wins, rivalry.losses), score(rivalry.skunks_given, rivalry.skunks_taken)
    and_skunks = f", skunks {skunks}" if rivalry.skunks_given or rivalry.skunks_taken else ""
    if rivalry.wins != rivalry.losses:
        return f"{leads} {games}{and_skunks}"
    if rivalry.skunks_given != rivalry.skunks_taken:
        return f"Level at {games}. {leads} {skunks} on skunks"
    return f"Level at {games}{and_skunks}"


def after_meeting(meeting: Meeting, names: Sequence[str], faces: Faces, you: int | None) -> Iterator[str]:
    """The lines under a result."""
    yield f"Lifetime: {lifetime_score(meeting.rivalry, names, faces, you)}."
    if meeting.unrated:
        yield _UNRATED[meeting.unrated]
