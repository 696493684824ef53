"""The time zones that a name can mean. Discord does not say what zone anyone is in."""

import unicodedata
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones


class Zone(NamedTuple):
    # Typed back, it means this zone and no other.
    name: str
    clock: tzinfo


# People write EST all year round, and mean whatever the clock there says.
# A name that is listed under several zones is asked about, whenever their clocks differ.
_NAMES = {
    "America/New_York": (
        "et, est, edt, eastern, eastern standard, eastern daylight, us eastern, east coast, nyc, ny, "
        "new york city, boston, miami, atlanta, philadelphia, ottawa, dc, washington dc, washington, "
        "portland, jersey, new jersey, georgia"
    ),
    "America/Chicago": (
        "ct, cst, cdt, central, central standard, central daylight, us central, dallas, houston, "
        "minneapolis, birmingham"
    ),
    "America/Denver": "mt, mst, mdt, mountain, mountain standard, mountain daylight, us mountain, calgary",
    "America/Phoenix": "mst, mountain standard, arizona",
    "America/Los_Angeles": (
        "pt, pst, pdt, pacific, pacific standard, pacific daylight, us pacific, west coast, california, la, "
        "seattle, san francisco, las vegas, reno, washington, portland, san jose"
    ),
    "America/Vancouver": "victoria",
    "America/Halifax": "ast, adt, atlantic",
    "America/St_Johns": "newfoundland, nst, ndt",
    "America/Puerto_Rico": "ast",
    "America/Costa_Rica": "san jose",
    "America/Anchorage": "akst, akdt, alaska",
    "America/Argentina/Buenos_Aires": "argentina, cordoba",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst, hawaii, honolulu",
    "Europe/London": (
        "bst, uk, british, british summer, britain, england, scotland, wales, edinburgh, birmingham, jersey"
    ),
    "Europe/Dublin": "ist, ireland, irish",
    "Europe/Lisbon": "portugal",
    "Europe/Paris": "cet, cest, central european, central european summer, central europe, france",
    "Europe/Berlin": "germany",
    "Europe/Madrid": "cordoba",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast, south africa",
    "Asia/Jerusalem": "ist, israel",
    "Asia/Riyadh": "ast",
    "Asia/Tbilisi": "georgia",
    "Asia/Kolkata": "ist, india, delhi, new delhi, mumbai",
    "Asia/Shanghai": "cst, china, beijing",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst, korea",
    "Asia/Tokyo": "jst, japan",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Brisbane": "aest, queensland",
    "Australia/Sydney": "aet, aest, aedt",
    "Australia/Melbourne": "victoria",
    "Pacific/Auckland": "nzst, nzdt, nzt, nz, new zealand, auckland, wellington",
}
# In winter, a name for summer time may mean the place, or these hours ahead of UTC.
_SUMMER_HOURS = {
    "edt": -4,
    "cdt": -5,
    "mdt": -6,
    "pdt": -7,
    "adt": -3,
    "ndt": -2.5,
    "akdt": -8,
    "bst": 1,
    "cest": 2,
    "eest": 3,
    "acdt": 10.5,
    "aedt": 11,
    "nzdt": 13,
}
_UTC_NAMES = ("utc", "gmt", "z", "zulu")
# Other zones need their full names, since they end in words like Christmas, Easter, Wake and West.
_AREAS_OF_CITIES = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe")
_NOT_CITIES = ("act", "north", "south", "west")


def fixed_zone(ahead: timedelta) -> Zone:
    if not ahead:
        return Zone("UTC", UTC)
    hours, minutes = divmod(abs(ahead) // timedelta(minutes=1), 60)
    name = f"UTC{'-' if ahead < timedelta() else '+'}{hours}"
    return Zone(f"{name}:{minutes:02}" if minutes else name, timezone(ahead))


def zones_called(typed: str) -> list[Zone]:
    name = _plain(typed)
    if name in _UTC_NAMES:
        return [fixed_zone(timedelta())]
    zones = [Zone(_shortest_name(key), ZoneInfo(key)) for key in _keys().get(name, ())]
    if name in _SUMMER_HOURS:
        zones.append(fixed_zone(timedelta(hours=_SUMMER_HOURS[name])))
    return zones


def _plain(name: str) -> str:
    """`São Paulo` and `Sao_Paulo` are both `sao paulo`."""
    letters = unicodedata.normalize("NFD", name.lower().replace("_", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in ".'’")


def _shortest_name(key: str) -> str:
    city = key.rpartition("/")[2].replace("_", " ")
    return city if _keys().get(_plain(city)) == [key] else key


@cache
def _keys() -> dict[str, list[str]]:
    """The keys of the zone database, by full name, by city and by the names above."""
    known: dict[str, list[str]] = {}
    for key in sorted(available_timezones()):
        area, _, city = key.partition("/")
        # Etc/GMT+5 is five hours behind, which nobody who types it expects.
        if city and area != "Etc":
            known[_plain(key)] = [key]
        if area in _AREAS_OF_CITIES and _plain(city) not in _NOT_CITIES:
            known.setdefault(_plain(city), [key])
    listed: dict[str, list[str]] = {}
    for key, names in _NAMES.items():
        for name in names.split(", "):
            listed.setdefault(name, []).append(key)
    return known | listed
