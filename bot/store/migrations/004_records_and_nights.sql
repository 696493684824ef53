-- Everything down to `ratings` is derived from the stored games. A finished game that is not yet `booked`,
-- as all are just after this migration, is entered when the database is opened.
ALTER TABLE games ADD COLUMN booked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE solos ADD COLUMN booked INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_unbooked ON games (ended_at) WHERE booked = 0 AND ended_at IS NOT NULL;
CREATE INDEX solos_unbooked ON solos (id) WHERE booked = 0 AND ended_at IS NOT NULL;
CREATE INDEX games_by_server ON games (guild_id);

-- A row for each person who won or lost a game, stored in the order that their card reads them.
CREATE TABLE results (
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    ended_at REAL NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER,
    opens_at REAL NOT NULL,
    won INTEGER NOT NULL,
    skunks INTEGER NOT NULL,
    double_skunks INTEGER NOT NULL,
    dealt_first INTEGER NOT NULL,
    -- The computer's, if every opponent was the computer.
    level TEXT,
    rating INTEGER,
    dealer_deals INTEGER NOT NULL,
    dealer_hands INTEGER NOT NULL,
    dealer_cribs INTEGER NOT NULL,
    dealer_pegging INTEGER NOT NULL,
    pone_deals INTEGER NOT NULL,
    pone_hands INTEGER NOT NULL,
    pone_pegging INTEGER NOT NULL,
    best INTEGER NOT NULL,
    best_cards TEXT NOT NULL,
    -- One byte for each hand: its score.
    hands BLOB NOT NULL,
    PRIMARY KEY (user_id, kind, ended_at, game_id)
) WITHOUT ROWID;
CREATE INDEX results_by_game ON results (game_id, won);

CREATE TABLE all_hands (
    kind TEXT NOT NULL,
    points INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    PRIMARY KEY (kind, points)
) WITHOUT ROWID;

CREATE TABLE boards (
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    -- 'all', a month like 2026-01, a week like 2026-W05, or a season's number.
    period TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    games INTEGER NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (guild_id, board, period, user_id)
) WITHOUT ROWID;

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

ALTER TABLE solos ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- 1 until it is over and its final cards are posted.
    active INTEGER NOT NULL DEFAULT 1,
    night TEXT NOT NULL
);
CREATE INDEX nights_by_server ON nights (guild_id);

-- Night, round and table, like 4/2/1. Being unique, it stops a crash from dealing a table twice.
ALTER TABLE games ADD COLUMN night_table TEXT;
CREATE UNIQUE INDEX games_by_night_table ON games (night_table) WHERE night_table IS NOT NULL;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL DEFAULT 1,
    -- When it removed the bot.
    left_at REAL
);
INSERT INTO servers (guild_id)
SELECT guild_id FROM games WHERE guild_id IS NOT NULL UNION SELECT guild_id FROM solos WHERE guild_id IS NOT NULL;
