"""A strict stand-in for Discord, which the real discord.py client talks to over loopback."""

from importlib import import_module

_HOMES = {
    "NoAnswer": "errors",
    "NotPossible": "errors",
    "StandIn": "server",
    "guard_sockets": "loopback",
    "point_client_at": "loopback",
}


def __getattr__(name):
    # Lazy, because a child bot's spawned workers import this package and must not load discord.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
