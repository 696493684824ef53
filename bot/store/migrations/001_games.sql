-- `moved_at`, `deadline` and `due_at` are readings of the stopwatch, which runs only while the bot is up.
-- Other times are Unix times.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    venue TEXT NOT NULL,
    opening_id INTEGER,
    follows INTEGER UNIQUE REFERENCES games,
    terms TEXT NOT NULL,
    secret BLOB NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    moved_at REAL NOT NULL,
    deadline REAL NOT NULL,
    stage INTEGER NOT NULL,
    due_at REAL,
    table_lost TEXT,
    note TEXT,
    -- 1 once Discord shows the game as it stands, so that a restart can leave it be.
    published INTEGER NOT NULL DEFAULT 0,
    -- One JSON array a line. Last, so that reading the other columns stays cheap.
    events TEXT NOT NULL
);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_unpublished ON games (id) WHERE published = 0;
CREATE INDEX games_open ON games (channel_id) WHERE ended_at IS NULL;

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    level TEXT,
    kind TEXT NOT NULL,
    against_computer INTEGER NOT NULL,
    -- 'open', 'won', 'lost' or 'void'.
    outcome TEXT NOT NULL DEFAULT 'open',
    -- Given by a winner, taken by a loser.
    skunks INTEGER NOT NULL DEFAULT 0,
    double_skunks INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, outcome) WHERE user_id IS NOT NULL;

-- How far a game's messages have got. Deleted once the finished game is published.
CREATE TABLE bookmarks (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    bookmark TEXT NOT NULL,
    PRIMARY KEY (game_id, name)
) WITHOUT ROWID;

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host_id INTEGER NOT NULL,
    follows INTEGER UNIQUE,
    expires_at REAL NOT NULL,
    invitation TEXT NOT NULL
);

CREATE TABLE players (
    user_id INTEGER PRIMARY KEY,
    hand_place TEXT NOT NULL DEFAULT 'dm',
    alerts INTEGER NOT NULL DEFAULT 1,
    dm_channel_id INTEGER
);

CREATE TABLE stopwatch (reading REAL NOT NULL);
INSERT INTO stopwatch VALUES (0);
