"""The permissions that the bot needs, and the invite link that asks for them."""

import discord

# The permissions that a battle needs, by the names that Discord's settings give them.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
}
# And what a campaign or a league needs besides.
_FOR_THREADS = {"create_public_threads": "Create Public Threads"}
# Without this, the chat of a voice or stage channel cannot be read.
_FOR_VOICE = {"connect": "Connect"}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NEEDED | _FOR_THREADS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing_permissions(interaction: discord.Interaction, threads: bool = False) -> list[str]:
    """The permissions that a game here lacks. `threads` is for one that starts threads."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    unused = "send_messages" if in_thread else "send_messages_in_threads"
    has = interaction.app_permissions
    needed = (
        _NEEDED | _FOR_THREADS if threads else {k: v for k, v in _NEEDED.items() if k != unused}
    )
    if isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed = needed | _FOR_VOICE
    return [name for flag, name in needed.items() if not getattr(has, flag)]
