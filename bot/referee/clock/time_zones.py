"""Find a time zone by its name, a city, a country, an abbreviation or an offset from UTC."""

import re
from collections import defaultdict
from datetime import timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz.distance import OSA

from rules.errors import Refusal
from rules.words import clipped, key, listed

# What the zone database does not name. An abbreviation means the place's clocks all the year
# round, as people write EST in July too.
_ALSO_CALLED = {
    "UTC": "utc, gmt, z, zulu, universal",
    "America/New_York": (
        "et, est, edt, eastern, us eastern, east coast, nyc, ny, new york city, washington dc, dc, "
        "boston, philadelphia, atlanta, miami, orlando, tampa, baltimore, pittsburgh, charlotte, "
        "cleveland, cincinnati, ohio, virginia, pennsylvania, new jersey, massachusetts"
    ),
    "America/Chicago": (
        "ct, cst, cdt, central, us central, houston, dallas, austin, san antonio, minneapolis, "
        "st louis, kansas city, new orleans, nashville, memphis, milwaukee, illinois, minnesota"
    ),
    "America/Denver": "mt, mst, mdt, mountain, us mountain, salt lake city, albuquerque, colorado",
    "America/Phoenix": "arizona, tucson",
    "America/Los_Angeles": (
        "pt, pst, pdt, pacific, us pacific, west coast, la, seattle, san francisco, san diego, "
        "sacramento, las vegas, california, washington state"
    ),
    "America/Anchorage": "akst, akdt, alaska",
    "Pacific/Honolulu": "hst, hawaii",
    "America/Toronto": "ottawa, quebec, ontario",
    "America/Edmonton": "calgary, alberta",
    "America/Halifax": "atlantic, adt, nova scotia",
    "America/Sao_Paulo": "brt, rio, rio de janeiro, brasilia",
    "America/Argentina/Buenos_Aires": "argentina",
    "Europe/London": (
        "uk, gb, bst, britain, great britain, british, united kingdom, england, scotland, wales, "
        "manchester, liverpool, leeds, bristol, nottingham, sheffield, edinburgh, glasgow, cardiff"
    ),
    "Europe/Dublin": "irish, cork",
    "Europe/Lisbon": "wet, western european, portugal, porto",
    "Europe/Paris": "cet, cest, central european, central europe, lyon, marseille, toulouse",
    "Europe/Berlin": "mez, mesz, germany, german, munich, hamburg, frankfurt, cologne, stuttgart",
    "Europe/Madrid": "spain, barcelona, seville",
    "Europe/Rome": "milan, naples, turin, florence, venice",
    "Europe/Amsterdam": "holland, rotterdam",
    "Europe/Zurich": "geneva, bern",
    "Europe/Warsaw": "krakow",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Europe/Istanbul": "ankara",
    "Africa/Johannesburg": "sast, cape town, pretoria, durban",
    "Asia/Dubai": "uae, abu dhabi",
    "Asia/Kolkata": "ist, indian, delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
    "Asia/Karachi": "pkt, islamabad, lahore",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Asia/Tokyo": "jst, osaka, kyoto",
    "Asia/Seoul": "kst, korea, south korea",
    "Australia/Sydney": "aet, aest, aedt, australian eastern",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Perth": "awst",
    "Pacific/Auckland": "nz, nzt, nzst, nzdt, new zealand, wellington, christchurch",
}
# Names that well-known places in different zones share.
_SHARED = {
    "washington": ("Washington DC", "Seattle"),
    "portland": ("Seattle", "Boston"),
    "birmingham": ("London", "Chicago"),
    "georgia": ("Atlanta", "Tbilisi"),
    "victoria": ("Melbourne", "Vancouver"),
    "sanjuan": ("Puerto Rico", "Buenos Aires"),
    "sanjose": ("San Francisco", "Costa Rica"),
    "cordoba": ("Madrid", "Buenos Aires"),
    "petersburg": ("Moscow", "Indianapolis"),
    "stpetersburg": ("Moscow", "Tampa"),
    "samoa": ("Apia", "Pago Pago"),
    "ast": ("Halifax", "Puerto Rico", "Riyadh"),
}
# The ends of names such as Brazil/West, which alone name no place.
_NO_PLACES = ("north", "south", "east", "west", "center", "general", "continental")
_OFFSET = re.compile(r"(?:(?:utc|gmt) ?|(?=\+))([-+]) ?(\d\d?)(?::?(00|30|45)|([.,]5))?")
_SEASON = re.compile(r"\b(?:standard|daylight|summer|savings?|time|zone|timezone)\b")


@cache
def zones() -> dict[str, str]:
    """By the key of each name. Etc/GMT+1 is left out, as it is an hour behind UTC."""
    names = sorted(n for n in available_timezones() if "/" in n and not n.startswith("Etc/"))
    cities = {key(name.rpartition("/")[2]): name for name in reversed(names)}
    others = {key(each): name for name, also in _ALSO_CALLED.items() for each in also.split(",")}
    found = _countries() | cities | others | {key(name): name for name in names}
    return {name: zone for name, zone in found.items() if name not in (*_SHARED, *_NO_PLACES)}


def _countries() -> dict[str, str]:
    """Those that have one zone."""

    def rows(table: str) -> list[list[str]]:
        text = files("tzdata.zoneinfo").joinpath(table).read_text(encoding="utf-8")
        return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]

    within = defaultdict(list)
    for code, _, zone, *_ in rows("zone.tab"):
        within[code].append(zone)
    return {key(name): within[c][0] for c, name in rows("iso3166.tab") if len(within[c]) == 1}


def read_zone(typed: str) -> str:
    """`typed` is folded. The result, such as Europe/London or UTC+03:00, reads back the same."""
    if offset := _OFFSET.fullmatch(typed.removesuffix(" time")):
        sign, hours, minutes = offset[1], int(offset[2]), 30 if offset[4] else int(offset[3] or 0)
        if hours > (14 if sign == "+" else 12):
            raise Refusal("An offset runs from UTC-12 to UTC+14.")
        return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"
    if typed.endswith(("+", "-")):
        raise Refusal("Give the time of day and then the offset, as in 19:00 UTC+3.")
    name = key(_SEASON.sub("", typed))
    if zone := zones().get(name):
        return zone
    if name in _SHARED:
        choices = listed(_SHARED[name], "or")
        raise Refusal(f"“{clipped(typed.title())}” is in more than one time zone. Write {choices}.")
    near = {zone for known, zone in zones().items() if _is_slip(name, known)}
    hint = "Name a big city near you, such as New York, or an offset, such as UTC+3."
    if len(near) == 1:
        hint = f"Did you mean {near.pop()}?"
    raise Refusal(f"I know no time zone called “{clipped(typed)}”. {hint}")


def _is_slip(typed: str, known: str) -> bool:
    """Only one wrong letter in a long name: the nearest name is often on another continent."""
    return len(known) > 5 and typed[:1] == known[0] and OSA.distance(typed, known) == 1


def clocks_of(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone.lower()):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(zone)
