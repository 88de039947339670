"""Check the application's settings in Discord's Developer Portal."""

import discord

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
