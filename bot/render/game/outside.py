"""Playing in places that the bot is not in."""

from bot.model.offer import ForcedPrivate, RematchElsewhere
from bot.render.parts import ornament
from bot.render.refusal import word
from bot.render.screen import Link, Row

INSTALL = "Add me to your apps"


def cannot_alert(install_link: str | None) -> str:
    cure = f" For alerts, [add me to your apps](<{install_link}>)." if install_link else ""
    return (
        f"{ornament('🔕')}I can't DM you, so I can't tell you when it's your turn, "
        "and you can't lose on time. The table can fall behind, so tap *My hand* when you come back."
        f"{cure}"
    )


def install_row(install_link: str | None) -> Row:
    return (Link(INSTALL, install_link),) if install_link else ()


word(
    ForcedPrivate,
    lambda it: (
        "This server shows my answers only to you, so nobody could see that. Ask in a DM with your friend, "
        f"or have someone with the Manage Server permission [add me](<{it.invite_link}>)."
    ),
)
word(
    RematchElsewhere,
    lambda it: f"I can't DM every player, so ask [where you played](<{it.url}>), on the result.",
)
