"""Whatever could be typed to an earlier release can still be typed. Anything optional may be added."""

from math import inf

import pytest

from tests.release.world import recorded


def by_name(options):
    return {option["name"]: option for option in options or ()}


def losses(released, synced, path="/"):
    """What a player could do with the released commands or options, and cannot with those synced now."""
    released, synced = by_name(released), by_name(synced)
    for name, new in synced.items():
        if new.get("required") and name not in released:
            yield f"{path}{name} is new, and required"
    for name, old in released.items():
        if name in synced:
            yield from (f"{path}{name}: {change}" for change in changes(old, synced[name]))
            yield from losses(old.get("options"), synced[name].get("options"), f"{path}{name} ")
        else:
            yield f"{path}{name} is gone"


def bounds(option, field):
    least, most = option.get(f"min_{field}"), option.get(f"max_{field}")
    return -inf if least is None else least, inf if most is None else most


def changes(old, new):
    for field in ("type", "required", "autocomplete", "default_member_permissions", "nsfw"):
        if old.get(field) != new.get(field) and (old.get(field) or new.get(field)):
            yield f"{field} has changed"
    for field in ("value", "length"):
        (was_least, was_most), (least, most) = bounds(old, field), bounds(new, field)
        if least > was_least or most < was_most:
            yield f"its {field} has narrowed"
    for field in ("contexts", "integration_types"):
        if not set(old.get(field, ())) <= set(new.get(field) or ()):
            yield f"{field} has narrowed"
    before, after = ({choice["value"] for choice in each.get("choices", ())} for each in (old, new))
    if before - after or (after and not before):
        yield "choices have narrowed"


@pytest.mark.parametrize(("release", "count"), [("1.0", 19), ("1.1", 23)])
async def test_every_released_command_is_still_synced(club, release, count):
    released = recorded("commands", release)
    assert len(by_name(released)["cribbage"]["options"]) == count
    assert list(losses(released, club.requests("PUT", "/commands")[-1].json)) == []


OPTION = {"name": "rounds", "type": 4, "required": False, "min_value": 0, "choices": [{"value": 3}]}


@pytest.mark.parametrize(
    ("synced", "lost"),
    [
        ([OPTION | {"description": "Reworded", "choices": [{"value": 5}, {"value": 3}]}], 0),
        ([{"name": "pace", "type": 3, "required": False}, OPTION], 0),
        ([{"name": "pace", "type": 3, "required": True}, OPTION], 1),
        ([OPTION | {"required": True, "type": 3, "min_value": 1, "choices": [{"value": 5}]}], 4),
        ([OPTION | {"min_value": -1}], 0),
        ([OPTION | {"max_value": 9, "max_length": 9}], 2),
        ([], 1),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(synced, lost):
    assert len(list(losses([OPTION], synced))) == lost
