"""Finding ships by code or name, however they are typed."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from rules.memory import kept
from rules.orders.errors import Ambiguous, Malformed
from rules.words import clipped, key, listed, nearest, same_name


class Named(NamedTuple):
    code: str
    name: str
    side: str
    # A campaign's orders also name squadrons, places and classes.
    sort: str = "ship"

    @property
    def label(self) -> str:
        return (
            f"{self.code} {self.name}"
            if self.sort == "ship" and self.name != self.code
            else self.code
        )


class Names:
    """The ships in a game, and which of them the reader commands."""

    def __init__(
        self,
        ships: Iterable[Named],
        side: str | None = None,
        mine: Collection[str] = (),
        noun: str = "ship",
        within: str = "in this battle",
    ) -> None:
        # For errors: what takes orders, and where it was looked for.
        self.noun, self.within = noun, within
        self.ships = {ship.code: ship for ship in ships}
        self.side = side
        # What `all` means: the reader's ships that are still in play.
        commanded = set(mine)
        self.mine = [code for code in self.ships if code in commanded]
        self.strength = sum(ship.side == side for ship in self.ships.values())
        self._guesses: dict[str, str | None] = {}

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        """Made when it is first needed, since stored orders are read by code alone."""
        codes: dict[str, list[str]] = {}
        for ship in self.ships.values():
            codes.setdefault(key(ship.name), []).append(ship.code)
        # A code always means its own ship, whatever another is called.
        codes |= {key(code): [code] for code in self.ships}
        codes.pop("", None)
        return codes

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._by_key)

    @property
    def weight(self) -> int:
        """In bytes, for the caches that keep it."""
        return 1000 + 500 * len(self.ships)

    def knows(self, spelling: str) -> bool:
        return spelling in self._by_key

    def goes_on(self, spelling: str) -> bool:
        """Whether some longer name starts so."""
        after = bisect_right(self._keys, spelling)
        return after < len(self._keys) and self._keys[after].startswith(spelling)

    def means(self, spelling: str, code: str) -> bool:
        return code in self._by_key[spelling]

    def friends(self, spelling: str) -> list[str]:
        return list(filter(self.is_friend, self._by_key[spelling]))

    def means_friend(self, spelling: str) -> bool:
        return any(map(self.is_friend, self._by_key[spelling]))

    def codes_only(self) -> "Names":
        """The same object each time for the same codes, so that it can be the key of a cache."""
        bare = tuple((code, "", side, sort) for code, _, side, sort in self.ships.values())
        return _coded(bare, self.side, tuple(self.mine), self.noun, self.within)

    def of_sort(self, sort: str) -> list[str]:
        return [each.code for each in self.ships.values() if each.sort == sort]

    def is_friend(self, code: str) -> bool:
        return self.ships[code].side == self.side

    def pick(self, spelling: str, friend: bool | None = None) -> str:
        """The ship of this key. If two share it, the one on the side that the order needs."""
        codes = self._by_key[spelling]
        fitting = [code for code in codes if self.is_friend(code) == friend] or codes
        if len(fitting) > 1:
            name = self.ships[fitting[0]].name
            raise Ambiguous(f"{listed(fitting)} share the name {name}. Use a code.")
        return fitting[0]

    def find(self, typed: str) -> str:
        """One ship, named alone or as autocomplete shows her ("A1 Argo")."""
        for ship in self.ships.values():
            if same_name(typed, f"{ship.code} {ship.name}"):
                return ship.code
        spellings = (each for ship in self.ships.values() for each in (ship.code, ship.name))
        if self.knows(key(typed)) and any(same_name(typed, each) for each in spellings):
            return self.pick(key(typed))
        guess = self.guess(typed)
        hint = f" Did you mean {guess} {self.ships[guess].name}?" if guess else ""
        raise Malformed(f"There is no ship called “{clipped(typed.strip())}”.{hint}")

    def guess(self, typed: str) -> str | None:
        """The ship whose name is nearest. A wrong code is near too many to guess at."""
        if typed not in self._guesses:
            codes = {ship.name: ship.code for ship in self.ships.values()}
            name = nearest(typed, codes)
            self._guesses[typed] = codes[name] if name else None
        return self._guesses[typed]


@kept(2, lambda entry: entry[1].weight)
def _coded(
    ships: tuple[tuple[str, str, str, str], ...],
    side: str | None,
    mine: tuple[str, ...],
    noun: str,
    within: str,
) -> Names:
    return Names(map(Named._make, ships), side, mine, noun, within)
