"""What a host must put right: the settings in Discord's Developer Portal, and failed logins."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.settings import wrong_token
from rules.errors import Refusal

_ENTRY_POINT_KEPT = 50240
# Discord takes requests for verification from the first, and requires it at the second.
_MAY_VERIFY, _MUST_VERIFY = 75, 100


def wrong_switches(application: discord.AppInfo) -> list[str]:
    """The application's settings with which the bot cannot work."""
    wrong = []
    if application.interactions_endpoint_url:
        wrong.append(
            "Discord sends every command to the application's Interactions Endpoint URL, so none "
            "reaches the bot. Clear it on the portal's General Information page."
        )
    if application.bot_require_code_grant:
        wrong.append(
            "The invite link cannot work while Requires OAuth2 Code Grant is on. Turn it off on "
            "the portal's Bot page."
        )
    return wrong


def still_to_do(application: discord.AppInfo) -> list[str]:
    """What Discord asks of a host, though the bot works without it."""
    duties = []
    if not application.privacy_policy_url:
        duties.append(
            "Discord requires a privacy policy. Publish docs/privacy.md, and give its address as "
            "the Privacy Policy URL on the portal's General Information page."
        )
    if (servers := application.approximate_guild_count) >= _MAY_VERIFY:
        duties.append(
            f"The bot is in about {servers} servers. It cannot pass {_MUST_VERIFY} unless it has "
            "been verified, on the portal's App Verification page."
        )
    return duties


@contextmanager
def discord_errors() -> Iterator[None]:
    """Turn a failure to log in or connect into a refusal that tells the host what to do."""
    try:
        yield
    except discord.LoginFailure:
        raise wrong_token() from None
    except discord.ConnectionClosed as closed:
        if closed.code == 4004:
            raise wrong_token() from None
        raise Refusal(f"Discord closed the connection for good, with code {closed.code}.") from None
    except discord.PrivilegedIntentsRequired:
        raise Refusal("Discord closed the connection for good, with code 4014.") from None
    except discord.HTTPException as error:
        if error.code == _ENTRY_POINT_KEPT:
            raise Refusal(
                "Discord will not register the commands (error 50240), because this application "
                "has Activities on, with an Entry Point command. Turn Activities off in the "
                "Developer Portal and delete that command, or give Navarch its own application."
            ) from None
        raise Refusal(f"Discord answered {error.status} (error {error.code}). Try again.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", "it is not valid")
        raise Refusal(
            f"This machine does not trust the certificate of {error.host} ({why}), so the token "
            "has not been sent. Check its date and its root certificates. Behind a proxy that "
            "inspects traffic, set SSL_CERT_FILE to a file with the proxy's certificate."
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound):
        raise Refusal(
            "Discord cannot be reached, so the token has not been checked. "
            "Check this machine's network, then try `navarch doctor`."
        ) from None
