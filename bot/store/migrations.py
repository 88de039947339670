"""The database's schema: the statements that make each format from the one before.

The first makes format 2 from an empty file. A released one is never edited: add another.
"""

# Marks the file as Navarch's: "NVRC".
APPLICATION_ID = 0x4E565243

MIGRATIONS: dict[int, tuple[str, ...]] = {
    2: (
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
            umpired INTEGER NOT NULL DEFAULT 0,
            noun TEXT NOT NULL DEFAULT 'battle',
            guided INTEGER NOT NULL DEFAULT 0,
            held INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_channel ON games (channel_id, id)",
        "CREATE INDEX games_by_guild ON games (guild_id)",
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
            misses INTEGER NOT NULL DEFAULT 0,
            away_until REAL,
            cover TEXT,
            PRIMARY KEY (game_id, number)
        )""",
        """CREATE TABLE allegiances (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            user_id INTEGER NOT NULL,
            side TEXT NOT NULL,
            blind INTEGER NOT NULL DEFAULT 0,
            dismissed INTEGER NOT NULL DEFAULT 0,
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
            by_umpire INTEGER NOT NULL DEFAULT 0,
            excused INTEGER NOT NULL DEFAULT 0,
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
            trouble TEXT NOT NULL DEFAULT '',
            pings TEXT NOT NULL DEFAULT '',
            reader_id INTEGER,
            channel_id INTEGER
        )""",
        "CREATE INDEX outbox_by_step ON outbox (game_id, step)",
        "CREATE INDEX outbox_waiting ON outbox (game_id) WHERE shown < revision",
        """CREATE TABLE clocks (
            game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            schedule TEXT NOT NULL,
            silence TEXT NOT NULL,
            deadline REAL,
            remind_at REAL,
            set_at REAL NOT NULL,
            time_left REAL,
            paused TEXT NOT NULL,
            resume_at REAL,
            called TEXT NOT NULL,
            idle INTEGER NOT NULL,
            wake_at REAL GENERATED ALWAYS AS (
                CASE WHEN called = '' THEN coalesce(resume_at, remind_at, deadline) END
            ) STORED
        )""",
        "CREATE INDEX clocks_by_waking ON clocks (wake_at) WHERE wake_at IS NOT NULL",
        "CREATE TABLE preferences (user_id INTEGER PRIMARY KEY, reminders TEXT NOT NULL)",
        """CREATE TABLE motions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            step INTEGER NOT NULL,
            rewinds INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            request TEXT NOT NULL,
            wish TEXT NOT NULL,
            awaited TEXT NOT NULL,
            agreed TEXT NOT NULL,
            status TEXT NOT NULL
        )""",
        "CREATE INDEX motions_by_game ON motions (game_id)",
        """CREATE TABLE acts (
            id INTEGER PRIMARY KEY,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            at REAL NOT NULL,
            step INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            act TEXT NOT NULL,
            news TEXT NOT NULL,
            detail TEXT NOT NULL
        )""",
        "CREATE INDEX acts_by_game ON acts (game_id, user_id)",
        # All who have run a live game: whether they made it, and the side that appointed them.
        """CREATE TABLE masters (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            user_id INTEGER NOT NULL,
            made INTEGER NOT NULL DEFAULT 0,
            party TEXT,
            PRIMARY KEY (game_id, user_id)
        )""",
        "CREATE INDEX masters_by_user ON masters (user_id)",
        """CREATE TABLE leavers (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            user_id INTEGER,
            side TEXT NOT NULL,
            played INTEGER NOT NULL,
            answers INTEGER NOT NULL,
            times INTEGER NOT NULL,
            UNIQUE (game_id, user_id)
        )""",
        # Of games that have been deleted.
        """CREATE TABLE results (
            guild_id INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            kind TEXT NOT NULL,
            outcome TEXT NOT NULL,
            against_people INTEGER NOT NULL
        )""",
        "CREATE INDEX results_by_guild ON results (guild_id)",
        """CREATE TABLE lessons (
            game_id INTEGER NOT NULL,
            step INTEGER NOT NULL,
            lesson TEXT NOT NULL,
            PRIMARY KEY (game_id, step),
            FOREIGN KEY (game_id, step) REFERENCES steps ON DELETE CASCADE
        )""",
        # An id is never used twice, because old buttons hold it.
        """CREATE TABLE fleets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            user_id INTEGER NOT NULL,
            name_key TEXT NOT NULL,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            size INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            list TEXT NOT NULL,
            UNIQUE (user_id, name_key)
        )""",
        """CREATE TABLE fleet_shares (
            guild_id INTEGER NOT NULL,
            fleet_id INTEGER NOT NULL REFERENCES fleets (id) ON DELETE CASCADE,
            PRIMARY KEY (guild_id, fleet_id)
        )""",
        "CREATE INDEX shares_of_a_fleet ON fleet_shares (fleet_id)",
        # So that a ship is found by name without reading every fleet.
        """CREATE TABLE fleet_ships (
            fleet_id INTEGER NOT NULL REFERENCES fleets (id) ON DELETE CASCADE,
            place INTEGER NOT NULL,
            name_key TEXT NOT NULL,
            name TEXT NOT NULL,
            kind TEXT NOT NULL,
            PRIMARY KEY (fleet_id, place)
        ) WITHOUT ROWID""",
        """CREATE TABLE houses (
            guild_id INTEGER NOT NULL,
            game TEXT NOT NULL,
            text TEXT NOT NULL,
            uploaded_at REAL NOT NULL,
            PRIMARY KEY (guild_id, game)
        )""",
        """CREATE TABLE sheets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            guild_id INTEGER NOT NULL,
            channel_id INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            title TEXT NOT NULL,
            live INTEGER NOT NULL DEFAULT 1,
            free_seat INTEGER NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            game TEXT NOT NULL,
            state TEXT NOT NULL,
            figures TEXT NOT NULL
        )""",
        "CREATE UNIQUE INDEX sheets_open ON sheets (channel_id) WHERE live",
        "CREATE INDEX sheets_of_channel ON sheets (channel_id)",
        "CREATE INDEX sheets_of_user ON sheets (user_id)",
        """CREATE TABLE sheet_players (
            sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
            user_id INTEGER NOT NULL,
            PRIMARY KEY (sheet_id, user_id)
        )""",
        """CREATE TABLE sheet_changes (
            sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            title TEXT NOT NULL,
            before BLOB NOT NULL,
            PRIMARY KEY (sheet_id, revision)
        )""",
        """CREATE TABLE slips (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            guild_id INTEGER NOT NULL,
            channel_id INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            made_at REAL NOT NULL,
            request TEXT NOT NULL
        )""",
        "CREATE INDEX slips_by_user ON slips (user_id, id)",
        "CREATE INDEX slips_by_age ON slips (made_at)",
        """CREATE TABLE campaigns (
            game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            battle_deadline TEXT NOT NULL,
            battle_time REAL NOT NULL,
            ends_at REAL,
            paused_at REAL
        )""",
        """CREATE TABLE fixtures (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            campaign_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            title TEXT NOT NULL,
            factions TEXT NOT NULL,
            thread_id INTEGER,
            game_id INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
            founded INTEGER NOT NULL,
            handed TEXT NOT NULL,
            table_asked TEXT NOT NULL,
            sheet_id INTEGER,
            claims INTEGER NOT NULL,
            claim TEXT NOT NULL,
            claimant TEXT NOT NULL,
            claim_revision INTEGER NOT NULL,
            confirmed INTEGER NOT NULL,
            applied INTEGER NOT NULL,
            UNIQUE (campaign_id, number)
        )""",
        "CREATE INDEX fixtures_open ON fixtures (campaign_id) WHERE NOT applied",
        "CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, at REAL NOT NULL)",
        "CREATE INDEX seats_by_user ON seats (user_id)",
    ),
    3: (
        "ALTER TABLE games ADD COLUMN digest TEXT NOT NULL DEFAULT ''",
        # A finished game's players and log, as its digest took them.
        """CREATE TABLE seals (
            id INTEGER PRIMARY KEY,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            part TEXT NOT NULL,
            named TEXT,
            nameless TEXT NOT NULL
        )""",
        "CREATE INDEX seals_by_game ON seals (game_id)",
        """CREATE TABLE retired_secrets (
            game_id INTEGER NOT NULL,
            step INTEGER NOT NULL,
            secret TEXT NOT NULL,
            PRIMARY KEY (game_id, step),
            FOREIGN KEY (game_id, step) REFERENCES steps ON DELETE CASCADE
        )""",
        "ALTER TABLE games ADD COLUMN altered INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE seats ADD COLUMN summoned_at REAL",
        "ALTER TABLE seats ADD COLUMN untried INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE clocks ADD COLUMN was_due REAL",
        "ALTER TABLE clocks ADD COLUMN delayed REAL NOT NULL DEFAULT 0",
        # The umpire who gave them the role, and whether they have changed the game as umpire.
        "ALTER TABLE masters ADD COLUMN appointer INTEGER",
        "ALTER TABLE masters ADD COLUMN meddled INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE leavers ADD COLUMN ousted INTEGER NOT NULL DEFAULT 0",
        # Of players who have lost their seats during the open turn.
        """CREATE TABLE kept_drafts (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            user_id INTEGER NOT NULL,
            step INTEGER NOT NULL,
            units TEXT NOT NULL,
            draft TEXT NOT NULL,
            PRIMARY KEY (game_id, user_id)
        )""",
        "ALTER TABLE fixtures ADD COLUMN off_asked TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE fixtures ADD COLUMN submitters TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE fixtures ADD COLUMN rejected TEXT NOT NULL DEFAULT '{}'",
        "ALTER TABLE fixtures ADD COLUMN overtime REAL NOT NULL DEFAULT 0",
        "ALTER TABLE fixtures ADD COLUMN warned_at REAL NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN faults INTEGER NOT NULL DEFAULT 0",
        # The room that each game takes, and whether it was over before a turn was played.
        """CREATE TABLE weights (
            game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            maker_id INTEGER,
            bytes INTEGER NOT NULL DEFAULT 0,
            unplayed INTEGER NOT NULL DEFAULT 0,
            stale INTEGER NOT NULL DEFAULT 1
        )""",
        "INSERT INTO weights (game_id, maker_id) SELECT id, nullif(master_id, 0) FROM games",
        "CREATE INDEX weights_by_maker ON weights (maker_id)",
        "CREATE INDEX weights_stale ON weights (game_id) WHERE stale",
        "CREATE INDEX weights_unplayed ON weights (game_id) WHERE unplayed",
        """CREATE TRIGGER weigh_again AFTER UPDATE OF status, step ON games BEGIN
            UPDATE weights SET stale = 1, unplayed = 0 WHERE game_id = new.id;
        END""",
        "CREATE INDEX games_by_book ON games (book_hash)",
        """CREATE INDEX outbox_delivered ON outbox (id)
            WHERE kind IN ('notice', 'reminder', 'summons', 'table')
            AND (kind != 'table' OR text NOT GLOB '[0-9]*') AND shown >= revision""",
        "ALTER TABLE results ADD COLUMN times INTEGER NOT NULL DEFAULT 1",
        """UPDATE results SET times = alike.times FROM (
            SELECT min(rowid) AS first, count(*) AS times FROM results
            GROUP BY guild_id, user_id, kind, outcome, against_people
        ) AS alike WHERE results.rowid = first""",
        """DELETE FROM results WHERE rowid NOT IN (
            SELECT min(rowid) FROM results GROUP BY guild_id, user_id, kind, outcome, against_people
        )""",
        "ALTER TABLE games ADD COLUMN level TEXT NOT NULL DEFAULT 'normal'",
        "ALTER TABLE seats ADD COLUMN level TEXT NOT NULL DEFAULT 'normal'",
        "ALTER TABLE results ADD COLUMN level TEXT NOT NULL DEFAULT 'normal'",
        "DROP INDEX results_by_guild",
        """CREATE UNIQUE INDEX results_alike
            ON results (guild_id, user_id, kind, outcome, against_people, level)""",
        "ALTER TABLE outbox ADD COLUMN flaw TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE clocks ADD COLUMN shut TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE campaigns ADD COLUMN shut_at REAL",
        # Troubles were Discord's numbers. The next try finds each one's name.
        "UPDATE outbox SET trouble = '', retry_at = 0 WHERE trouble != ''",
        "ALTER TABLE drafts ADD COLUMN until_contact INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drafts ADD COLUMN woken TEXT NOT NULL DEFAULT ''",
        # Forms of /house that have been sent, and may yet be saved.
        """CREATE TABLE house_drafts (
            guild_id INTEGER NOT NULL,
            mark TEXT NOT NULL,
            draft TEXT NOT NULL,
            UNIQUE (guild_id, mark)
        )""",
        # The message that shows a sheet, how often what it shows has changed, and how far it has.
        "ALTER TABLE sheets ADD COLUMN message_id INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sheets ADD COLUMN changes INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sheets ADD COLUMN shown INTEGER NOT NULL DEFAULT 0",
        """CREATE TRIGGER sheet_changed AFTER UPDATE OF state, live, free_seat ON sheets BEGIN
            UPDATE sheets SET changes = changes + 1 WHERE id = new.id;
        END""",
        """CREATE TRIGGER sheet_joined AFTER INSERT ON sheet_players BEGIN
            UPDATE sheets SET changes = changes + 1 WHERE id = new.sheet_id;
        END""",
        """CREATE TRIGGER sheet_left AFTER DELETE ON sheet_players BEGIN
            UPDATE sheets SET changes = changes + 1 WHERE id = old.sheet_id;
        END""",
    ),
    4: (
        # The deadlines that each player has kept and missed in a server.
        """CREATE TABLE punctuality (
            guild_id INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            kept INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            PRIMARY KEY (guild_id, user_id)
        )""",
        # The turns that were missed, so that a rewind can forgive them.
        """CREATE TABLE lapses (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            step INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            PRIMARY KEY (game_id, step, user_id)
        )""",
        # A result outlives its game and its sheet.
        """CREATE TABLE ladder_results (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            guild_id INTEGER NOT NULL,
            kind TEXT NOT NULL,
            at REAL NOT NULL,
            game_id INTEGER UNIQUE,
            sheet_id INTEGER UNIQUE,
            parent_id INTEGER,
            parent_step INTEGER,
            on_table INTEGER NOT NULL DEFAULT 0,
            void INTEGER NOT NULL DEFAULT 0,
            unread INTEGER NOT NULL DEFAULT 1,
            rated INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX ladder_by_guild ON ladder_results (guild_id)",
        "CREATE INDEX ladder_by_parent ON ladder_results (parent_id) WHERE parent_id IS NOT NULL",
        "CREATE INDEX ladder_unread ON ladder_results (id) WHERE unread",
        "CREATE INDEX ladder_unrated ON ladder_results (guild_id, id) WHERE NOT rated",
        """INSERT INTO ladder_results (guild_id, kind, at, game_id, parent_id, parent_step)
        SELECT games.guild_id, games.kind, made_at, games.id, parent.id, parent.step
        FROM games JOIN steps ON steps.game_id = games.id AND steps.number = games.step
        LEFT JOIN fixtures ON fixtures.game_id = games.id
        LEFT JOIN games AS parent ON parent.id = campaign_id AND NOT applied
        WHERE games.noun = 'battle' AND result IS NOT NULL ORDER BY made_at""",
        # Each player's part in a result on one ladder, and how they stood before it.
        """CREATE TABLE ladder_entries (
            result_id INTEGER NOT NULL REFERENCES ladder_results ON DELETE CASCADE,
            ladder TEXT NOT NULL,
            user_id INTEGER NOT NULL,
            side TEXT NOT NULL,
            outcome TEXT NOT NULL,
            mu REAL, sigma REAL, won INTEGER, lost INTEGER, drew INTEGER, mu_after REAL,
            PRIMARY KEY (result_id, ladder, user_id)
        ) WITHOUT ROWID""",
        "CREATE INDEX ladder_entries_by_user ON ladder_entries (user_id)",
        """CREATE TABLE ratings (
            guild_id INTEGER NOT NULL,
            ladder TEXT NOT NULL,
            user_id INTEGER NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            won INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            drew INTEGER NOT NULL,
            PRIMARY KEY (guild_id, ladder, user_id)
        ) WITHOUT ROWID""",
        """CREATE TABLE sheet_claims (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            sheet_id INTEGER NOT NULL UNIQUE REFERENCES sheets ON DELETE CASCADE,
            claimant INTEGER NOT NULL,
            opponent INTEGER NOT NULL,
            outcome TEXT NOT NULL
        )""",
        """CREATE TABLE proposals (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            guild_id INTEGER NOT NULL,
            user_id INTEGER NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX proposals_by_user ON proposals (user_id)",
        """CREATE TABLE entrants (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            side TEXT NOT NULL,
            user_id INTEGER NOT NULL,
            name TEXT NOT NULL,
            fleet TEXT NOT NULL,
            PRIMARY KEY (game_id, side)
        )""",
        # Servers' own charts for campaigns.
        """CREATE TABLE house_charts (
            guild_id INTEGER NOT NULL,
            title_key TEXT NOT NULL,
            title TEXT NOT NULL,
            text TEXT NOT NULL,
            layout TEXT NOT NULL,
            UNIQUE (guild_id, title_key)
        )""",
        "ALTER TABLE fixtures ADD COLUMN mate_id INTEGER",
        "ALTER TABLE fixtures ADD COLUMN accepted TEXT NOT NULL DEFAULT ''",
    ),
}
