"""Pictures that are drawn only if a test looks at them."""

import hashlib
from collections import UserDict
from functools import cache, partial

_PROMISED = {}


def on_demand(draw):
    """Gives a token in the picture's place. The same description always gives the same picture."""

    def promise(*given, **named):
        token = hashlib.sha256(repr((draw, given, named)).encode()).digest()
        _PROMISED.setdefault(token, cache(partial(draw, *given, **named)))
        return token

    return promise


def drawn(data):
    return _PROMISED[data]() if len(data) == 32 and data in _PROMISED else data


class Files(UserDict):
    def __getitem__(self, name):
        return drawn(self.data[name])
