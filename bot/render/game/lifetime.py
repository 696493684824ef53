"""Two people's lifetime score, in a sentence."""

from collections.abc import Sequence

from bot.model.rivalry import Rivalry
from bot.render.parts import score


def lifetime_score(rivalry: Rivalry, names: Sequence[str], you: int | None = None) -> str:
    """`rivalry` is from the side of the first name, and `you` says which name is the reader's."""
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
