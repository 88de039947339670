"""Accounts."""

from .snowflakes import snowflake


class User:
    def __init__(self, name, *, bot=False):
        self.id = snowflake()
        self.name = name
        self.bot = bot

    def __repr__(self):
        return self.name

    @property
    def mention(self):
        return f"<@{self.id}>"

    def user_payload(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }
