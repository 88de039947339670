"""The schema, as numbered steps. A released step is never edited: add another."""

from bot.store import campaigns, clocks, erasure, fleets, houses, players, sheets, slips

# Marks the file as Navarch's: "NVRC".
APPLICATION_ID = 0x4E565243

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    # 1
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE books (hash TEXT PRIMARY KEY, body TEXT NOT NULL)",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            guild_id INTEGER NOT NULL,
            channel_id INTEGER NOT NULL,
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            master_id INTEGER NOT NULL,
            status TEXT NOT NULL,
            secret TEXT NOT NULL,
            book_hash TEXT NOT NULL REFERENCES books,
            billing TEXT NOT NULL,
            step INTEGER NOT NULL DEFAULT 0,
            rewinds INTEGER NOT NULL DEFAULT 0,
            umpired INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_channel ON games (channel_id, id)",
        """CREATE UNIQUE INDEX one_live_game_in_a_channel ON games (channel_id)
            WHERE status NOT IN ('ended', 'closed')""",
        """CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            side TEXT NOT NULL,
            user_id INTEGER,
            computer INTEGER NOT NULL,
            kept_for INTEGER,
            units TEXT,
            concedes INTEGER NOT NULL,
            PRIMARY KEY (game_id, number)
        )""",
        """CREATE TABLE allegiances (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            user_id INTEGER NOT NULL,
            side TEXT NOT NULL,
            PRIMARY KEY (game_id, user_id)
        )""",
        """CREATE TABLE steps (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            kind TEXT NOT NULL,
            played INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            rules_version INTEGER NOT NULL,
            made_at REAL NOT NULL,
            owes TEXT NOT NULL,
            result TEXT,
            orders TEXT NOT NULL,
            events TEXT NOT NULL,
            state TEXT NOT NULL,
            PRIMARY KEY (game_id, number)
        )""",
        """CREATE TABLE drafts (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            text TEXT NOT NULL,
            refused TEXT NOT NULL,
            ready INTEGER NOT NULL,
            PRIMARY KEY (game_id, seat)
        )""",
        """CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            kind TEXT NOT NULL,
            step INTEGER NOT NULL,
            text TEXT NOT NULL,
            revision INTEGER NOT NULL DEFAULT 1,
            shown INTEGER NOT NULL DEFAULT 0,
            copy INTEGER NOT NULL DEFAULT 1,
            message_id INTEGER,
            tried_at REAL,
            failures INTEGER NOT NULL DEFAULT 0,
            retry_at REAL NOT NULL DEFAULT 0,
            trouble TEXT NOT NULL DEFAULT ''
        )""",
        "CREATE INDEX outbox_by_step ON outbox (game_id, step)",
        "CREATE INDEX outbox_waiting ON outbox (game_id) WHERE shown < revision",
    ),
    # 2
    (
        *clocks.SCHEMA,
        *players.SCHEMA,
        *fleets.SCHEMA,
        *houses.SCHEMA,
        *sheets.SCHEMA,
        *slips.SCHEMA,
        *campaigns.SCHEMA,
        *erasure.SCHEMA,
    ),
)
