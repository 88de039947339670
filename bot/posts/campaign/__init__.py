"""What the players of a campaign read."""

from bot.posts.campaign.lookups import roster

__all__ = ["roster"]
