"""The host's settings, from the environment or `.env`."""

import logging
import os
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.faults import Discreet
from rules.errors import Refusal

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=your-token in a file named .env here, or in the environment.
Then `navarch doctor` checks it and prints the link that adds the bot to a server."""

Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def _expanded(path: Path) -> Path:
    # No shell reads .env, so nothing else expands a ~ there.
    return path.expanduser() if path.parts[:1] == ("~",) else path


def _ids(value: object) -> object:
    """Split a list of Discord ids, whatever parts them. Mentions are accepted too."""
    if not isinstance(value, str):
        return value
    words = re.findall(r"""[^\s,;<@!>"'\[\]]+""", value)
    for word in words:
        if not re.fullmatch(r"[0-9]{15,19}", word) or int(word) >= 2**63:
            raise ValueError(f"{word[:30]!r} is not a Discord id, such as 80351110224678912")
    return words


HomePath = Annotated[Path, AfterValidator(_expanded)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        # Windows editors put a byte-order mark before the first name.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    navarch_db: HomePath = Path("navarch.db")
    # With three, a user who holds one leaves another for the rest of their server.
    navarch_workers: int = Field(min(4, max(3, os.cpu_count() or 3)), ge=2, le=61)
    navarch_log: Level = "INFO"
    navarch_backups: bool = True
    navarch_backup_dir: HomePath | None = None
    # Users and servers alike, since Discord never gives two things one id.
    navarch_blocked: Annotated[frozenset[int], NoDecode, BeforeValidator(_ids)] = frozenset()

    @property
    def backup_folder(self) -> Path:
        return self.navarch_backup_dir or self.navarch_db.parent / "backups"

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ")
        if not token:
            raise Refusal(f"No Discord token is set. To get one:\n{HOW_TO_GET_A_TOKEN}")
        if not token.isascii() or not token.isprintable() or " " in token:
            raise wrong_token()
        return token


def wrong_token() -> Refusal:
    return Refusal(
        f"DISCORD_TOKEN is not a token that Discord accepts. To get one:\n{HOW_TO_GET_A_TOKEN}"
    )


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        why = first["msg"].removeprefix("Value error, ")
        raise Refusal(f"{str(first['loc'][0]).upper()} is wrong: {why}.") from None
    except UnicodeError:
        raise Refusal("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"The file .env cannot be read: {error.strerror}.") from None


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG these libraries log whole messages and SQL parameters, secret orders included.
    for library in ("discord", "aiosqlite", "aiohttp", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
