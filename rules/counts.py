"""Counts in words: "fifteen", "twenty-four", "half a dozen", "a pair of"."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: n for n, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    **dict.fromkeys(("single", "lone", "solitary"), 1),
    **dict.fromkeys(("pair", "brace", "couple"), 2),
    **{"trio": 3, "quartet": 4},
}
_TIMES = {"half": 0.5, "pairs": 2, "dozen": 12, "score": 20, "hundred": 100}
_UNIT = "|".join(_SMALL.split()[:9])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[- ](?:{_UNIT}))?|{'|'.join(_SMALL.split())})"
# One count. It has no groups of its own, so that it can be part of a larger pattern.
SPELT = (
    rf"\b(?:(?:a|{_UNIT})[ ]hundred(?:[ ](?:and[ ])?{_BELOW_100}\b)?"
    rf"|(?:half[- ]a[- ]|(?:a[ ])?half[- ]|a[ ]|(?:{_UNIT})[ ])?dozen"
    rf"|(?:{_UNIT})[ ]pairs[ ]of|a[ ]score[ ]of"
    r"|(?:(?:a|one)[ ])?(?:(?:pair|brace|couple|trio|quartet)[ ]of|single|lone|solitary)"
    rf"|{_BELOW_100})(?![\w'’])"
)


def value_of(spelt: str) -> int:
    """Of words that `SPELT` matches."""
    words = re.findall("[a-z]+", spelt.casefold().replace("ı", "i"))
    if words[0] == "one" and len(words) > 1 and words[1] in _VALUES:
        del words[0]
    value = 0.0
    for word in words:
        value = (value or 1) * _TIMES[word] if word in _TIMES else value + _VALUES.get(word, 0)
    return int(value)
