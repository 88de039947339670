"""Keeping the client on this machine."""

import sys
from functools import cache
from ipaddress import ip_address

import discord
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState
from yarl import URL

API = "/api/v10"


class NotLoopback(RuntimeError):
    """Not an OSError, which the client would take for a bad network and retry."""


def check_host(host):
    if isinstance(host, bytes):
        host = host.decode()
    try:
        local = host in (None, "localhost") or ip_address(host).is_loopback
    except ValueError:
        local = False
    if not local:
        raise NotLoopback(f"tests may reach only loopback, not {host!r}")


def check_socket_event(event, arguments):
    match event:
        case "socket.connect" | "socket.sendto" | "socket.sendmsg":
            # A unix socket's address is a path, not a tuple.
            if isinstance(address := arguments[1], tuple):
                check_host(address[0])
        case "socket.getaddrinfo" | "socket.gethostbyname" | "socket.gethostbyaddr":
            check_host(arguments[0])
        case "socket.getnameinfo":
            check_host(arguments[0][0])


@cache
def guard_sockets():
    """Refuse every other host for the rest of this process's life."""
    sys.addaudithook(check_socket_event)


def gateway_url(url):
    return URL(url).with_scheme("ws") / "ws"


def point_client_at(url):
    """Send every discord.py client in this process to the stand-in, with no start-up pauses."""
    check_host(URL(url).host or url)
    discord.http.Route.BASE = url + API
    discord.Asset.BASE = url + "/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = gateway_url(url)
    discord.Client.before_identify_hook = _identify_at_once
    # A property outranks the instance's own value, even in a client that is already built.
    ConnectionState.guild_ready_timeout = property(lambda _: 0.02, lambda _, value: None)


async def _identify_at_once(client, shard_id, *, initial=False):
    """Replaces the library's five seconds between logins."""
