"""The Discord application that a database belongs to."""

from rules.errors import Refusal

# How long a server has in which to invite the bot back.
KEPT_DAYS = 30
# Its key in `meta`.
APPLICATION = "application"
WAYS_OUT = (
    "Check DISCORD_TOKEN and NAVARCH_DB. To hand the database to this application, start once "
    f"with `navarch run --adopt`: each server then has {KEPT_DAYS} days to invite it before its "
    "games are deleted."
)


def require_same(owner: str | None, application_id: int) -> None:
    if owner not in (None, str(application_id)):
        raise Refusal(
            f"The database belongs to Discord application {owner}, and this token is for "
            f"{application_id}. {WAYS_OUT}"
        )
