"""Texts that ask the most of the order checker, for a side of any size."""

from itertools import cycle, islice

from rules.orders.sentences import MOST_SENTENCES
from rules.orders.tokens import LONGEST_TEXT


def filled(sentence, joint="; "):
    """As many sentences as the limits allow. `sentence` is given each one's number."""
    text = sentence(0)
    for n in range(1, MOST_SENTENCES - 1):
        if len(longer := text + joint + sentence(n)) > LONGEST_TEXT:
            break
        text = longer
    return text


def dearest(units, foe):
    first, last = units[0], units[-1]
    ships = list(islice(cycle(units), MOST_SENTENCES))
    return {
        "one bad line repeated": filled(lambda n: "all f99"),
        "one good line repeated": filled(lambda n: "all f1"),
        "two good lines by turns": filled(lambda n: f"all f{1 + n % 2}"),
        "bad lines that differ": filled(lambda n: f"all f{999 - n}"),
        "good lines that differ": filled(lambda n: f"all f0.{n + 1:03}"),
        "the same on one line": filled(lambda n: f"{first}-{last} f{999 - n}", " "),
        "eight legs": filled(lambda n: f"all p80 f{n + 9} s70 f9 p80 f9 s70 f9"),
        "eight legs, ship by ship": filled(lambda n: f"{ships[n]} p80 f{n} s70 f9 p80 f9 s70 f9"),
        "a friend as the target": filled(lambda n: f"all attack {ships[n]}"),
        "intents": filled(lambda n: f"all attack {foe}{n % len(units) + 1}"),
        "points": filled(lambda n: f"all to {n % 20 + 5},{n // 20 + 5}"),
        "formations": filled(lambda n: f"{ships[n]}-{last} {('line', 'column', 'kyklos')[n % 3]}"),
        "a column's extra inch": filled(lambda n: f"{ships[n]} f{4 + n % 400 / 100:.2f}"),
        "misspelt verbs": filled(lambda n: f"all ahed {n} prot {n} bak {n}"),
        "unknown names": filled(lambda n: f"Qwertyuiop asdfg zxcvb{chr(97 + n % 26)} ram {n}"),
        "the same, run on": filled(lambda n: f"{first} ram Qwertyuiop asdfg zxcvb {n},", " "),
        "one long name": "abcdefghij" * (LONGEST_TEXT // 10),
        "one long list": f"{first}-{last}, " * (LONGEST_TEXT // 10) + "hold",
        "one long order": "all " + "p1 " * (LONGEST_TEXT // 3 - 2),
        "no ship named": filled(lambda n: f"all f{n}; port {n}")[: 4 * MOST_SENTENCES],
        "plain words": filled(lambda n: f"everyone head {n % 360:03} at half speed"),
        "hard over": filled(lambda n: f"everyone hard to port, then row {n / 100}"),
        "plain words, run on": filled(lambda n: f"please have {ships[n]} ram the nearest", ". "),
        "places in a deployment": filled(lambda n: f"all at {900 - n},{n}"),
    }
