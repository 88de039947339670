"""What a correction in plain words could mean, such as "loses 2 crew" or "bows on fire"."""

import re
from collections.abc import Iterator

from rules.words import NUMBER_WORDS

# An entry's name, and its value as it would be typed after "=".
Meaning = tuple[str, str]

# The value of a count that is as high as it goes.
ALL = "all"
_SAME = {word: str(value) for word, value in NUMBER_WORDS.items()} | {
    **dict.fromkeys(("men", "man", "crewman", "crewmen", "crews", "marines"), "crew"),
    "twice": "2 times",
    "stbd": "starboard",
}
_IDLE = ("she", "it", "they", "her", "its", "their", "the", "has", "have", "been", "both", "each")
_IS = ("is", "are", "was", "were", "now")
_COUNT = r"(?P<n>\d+|an?)"
_LOSES = "lost|loses?|minus|remove|kill"
_HIT = "hits?|damaged?|box|boxes|points?"
_ALIGHT = "on fire|ablaze|burning|alight|catches fire|caught fire"
_OUT = "(?:put )?out|extinguished"
# An entry that ends in -lost or -hits counts what is gone, and any other what is left.
_LESS = "{x}=-{n} {x}-lost=+{n} {x}-hits=+{n}"
_MORE = "{x}=+{n} {x}-lost=-{n} {x}-hits=-{n}"
# Each wording, and all that it could mean. A record has the entries of only some of those.
_WORDINGS = [
    (re.compile(wording.replace("X", "(?P<x>[a-z][a-z0-9 -]*?)")), meanings.split())
    for wording, meanings in (
        ("X", "{x}=yes fate={x}"),
        ("(?:no|not|no longer) X", "{x}=no"),
        (rf"(?:{_LOSES}) {_COUNT} (?:more )?X", _LESS),
        (rf"{_COUNT} (?:more )?X (?:lost|killed|dead|down|gone|off)", _LESS),
        (r"X (?:minus|down|down by|less|loses) (?P<n>\d+)", _LESS),
        (rf"(?:gains?|gained|add|plus|regains?|repairs?) {_COUNT} X", _MORE),
        (r"X (?:plus|up|up by) (?P<n>\d+)", _MORE),
        (r"(?:set )?X (?:down |up |back )?to (?P<n>\d+)", "{x}={n}"),
        (r"(?P<n>\d+) X (?:left|remaining|aboard)", "{x}={n}"),
        (r"(?:down|up|back) to (?P<n>\d+) X", "{x}={n}"),
        (r"(?P<n>\d+) casualt(?:y|ies)", "crew=-{n}"),
        ("no crew(?: left)?|all crew (?:lost|dead|killed)", "crew=0"),
        (rf"(?:takes? |took )?{_COUNT} (?:{_HIT}) (?:on|to|in|off|below) X", _LESS),
        (rf"(?:takes? |took )?{_COUNT} X (?:{_HIT})", _LESS),
        (r"X hit (?P<n>\d+) times", "{x}-lost=+{n} {x}-hits=+{n}"),
        ("X (?:hit|damaged)", "{x}-lost=+1 {x}-hits=+1"),
        ("hit (?:on|to|in) X", "{x}-lost=+1 {x}-hits=+1"),
        ("holed|(?:below )?waterline hit|hit below waterline", "waterline=-1"),
        (rf"(?:takes? |took )?{_COUNT} (?P<x>wound|raven)s?", "{x}s=+{n}"),
        ("X (?:lost|gone|destroyed|down|wrecked|broken|shot away)", f"{{x}}-lost={ALL} {{x}}=no"),
        ("(?:lost|loses?) X", f"{{x}}-lost={ALL} {{x}}=no"),
        ("X (?:repaired|fixed|mended)", "{x}-lost=-1 {x}=yes"),
        ("(?:repair|fix)(?:s|ed)? X", "{x}-lost=-1 {x}=yes"),
        (_ALIGHT, "fire=yes"),
        (f"X (?:{_ALIGHT})", "fires=+{x}"),
        ("(?:fire|blaze) (?:in|on|at) X", "fires=+{x}"),
        (f"(?:fire|blaze)s? (?:{_OUT})|put out (?:fire|blaze)s?", "fire=no fires=none"),
        (f"(?:not|no longer) (?:{_ALIGHT})", "fire=no fires=none"),
        (f"X (?:fire|blaze) (?:{_OUT})", "fires=-{x}"),
        (f"(?:fire|blaze) (?:in|on|at) X (?:{_OUT})", "fires=-{x}"),
        ("(?:runs?|ran) aground|grounded", "aground=yes"),
        ("refloated|floats off", "aground=no"),
        ("grappled (?:to|with|by) X", "grappled=+{x}"),
        ("lashed (?:to|with) X", "lashed=+{x}"),
        ("cuts? (?:free|loose)|ungrappled", "grappled=none"),
        ("not (?:sunk|taken|captured|dead|destroyed)|back in (?:play|game)", "fate=none"),
    )
]


def meanings(words: list[str]) -> Iterator[Meaning]:
    said = " ".join(_SAME.get(word, word) for word in words if word not in _IDLE)
    said = re.sub(rf"(?<=[a-z]) (?:(?:{'|'.join(_IS)}) )+(?=\d+$)", " to ", said)
    said = " ".join(word for word in said.split() if word not in _IS)
    for wording, could in _WORDINGS:
        if found := wording.fullmatch(said):
            parts = {name: text.replace(" ", "-") for name, text in found.groupdict().items()}
            if parts.get("n") in ("a", "an"):
                parts["n"] = "1"
            for meaning in could:
                name, _, value = meaning.format_map(parts).partition("=")
                # To lose a wound may be to take one.
                if not (value.startswith("-") and name.endswith("wounds")):
                    yield name, value
