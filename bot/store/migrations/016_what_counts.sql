-- What a game counted for is kept with the game, so that the record books can be derived from it again.
-- This is an `Unrated`, or NULL for a game that counts in full.
ALTER TABLE games ADD COLUMN unrated TEXT;
UPDATE games SET unrated = iif(meetings.unrated = 'first_deal', 'unplayed', meetings.unrated) FROM meetings
WHERE game_id = games.id AND meetings.unrated IN ('first_deal', 'daily_limit', 'settled');
-- A deletion takes the meeting with it, and a meeting gave only one reason. The game itself still tells.
UPDATE games SET unrated = iif(no_result IS 'settled', 'settled', 'unplayed')
WHERE id IN (SELECT game_id FROM results WHERE kind = 'standard' AND level IS NULL AND guild_id IS NOT NULL)
    AND (no_result IS 'settled' OR (events NOT LIKE '%["deal",%["deal",%' AND events NOT LIKE '%["end","won",%'));
UPDATE games SET unrated = 'late' WHERE id IN (SELECT game_id FROM results WHERE opens_at > 0 AND opens_at < ended_at);
ALTER TABLE meetings DROP COLUMN unrated;

-- The player's rating after the game, if the game moved it. Until now, only the latest was kept exactly.
ALTER TABLE seats ADD COLUMN mu REAL;
ALTER TABLE seats ADD COLUMN sigma REAL;
UPDATE seats SET mu = 25 + (rating - 1500) / 40.0 FROM results
WHERE results.game_id = seats.game_id AND results.user_id = seats.user_id AND typeof(rating) = 'integer';
-- With one max() in it, SQLite takes the bare column from the row that has the maximum.
UPDATE seats SET mu = ratings.mu, sigma = ratings.sigma
FROM ratings JOIN (
    SELECT guild_id, user_id, game_id, max(ended_at) FROM results WHERE rating IS NOT NULL GROUP BY guild_id, user_id
) AS latest USING (guild_id, user_id)
WHERE seats.game_id = latest.game_id AND seats.user_id = latest.user_id
    AND typeof(ratings.mu) = 'real' AND ratings.mu BETWEEN -1000 AND 1000
    AND typeof(ratings.sigma) = 'real' AND ratings.sigma BETWEEN 0.001 AND 100;

-- How many rated games two people have had on a UTC day. The pair is a keyed hash, so it outlasts a deletion.
CREATE TABLE rated_pairs (
    day INTEGER NOT NULL,
    pair BLOB NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (day, pair)
) WITHOUT ROWID;
CREATE TABLE rated_days (day INTEGER PRIMARY KEY, key BLOB NOT NULL);

-- What each event added to a season. Event 0 stands for all those before this table.
CREATE TABLE season_cards (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    season TEXT NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    cards INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, season, event_id)
) WITHOUT ROWID;
INSERT OR IGNORE INTO season_cards
SELECT guild_id, user_id, 0, period, name, value, games FROM boards WHERE board = 'season';

-- An event says whether it gave a title, so that a change of rules takes none away.
UPDATE nights SET night = json_set(night, '$.title_won_at', won_at) FROM titles
WHERE event_id = nights.id AND typeof(night) = 'text' AND json_valid(night) AND typeof(won_at) = 'real';

-- 1 if a restore has brought back cards that may have been seen.
ALTER TABLE solos ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;
ALTER TABLE days ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;

-- The channel that holds the thread, if it is played in one.
ALTER TABLE games ADD COLUMN parent_id INTEGER;
ALTER TABLE duels ADD COLUMN parent_id INTEGER;

CREATE INDEX games_open_by_server ON games (guild_id) WHERE ended_at IS NULL;

-- An untimed game is looked at after 27 days, to warn a player who is keeping another waiting.
UPDATE games SET due_at = max(moved_at + 27 * 86400, reading)
FROM (SELECT coalesce(max(reading), 0) AS reading FROM stopwatch WHERE typeof(reading) = 'real')
WHERE ended_at IS NULL AND due_at IS NOT NULL AND typeof(moved_at) = 'real'
    AND iif(json_valid(terms), json_extract(terms, '$.pace'), NULL) = 'untimed';

-- Every clock goes by the stopwatch, so its reading is kept three times, and one damaged copy is outvoted.
ALTER TABLE stopwatch ADD COLUMN second_copy REAL;
ALTER TABLE stopwatch ADD COLUMN third_copy REAL;
-- The Unix time at which the bot stopped cleanly. NULL while it runs, and so after a crash.
ALTER TABLE stopwatch ADD COLUMN closed_at REAL;
-- The reading at which the clocks last stood still for long.
ALTER TABLE stopwatch ADD COLUMN interrupted_at REAL;
UPDATE stopwatch SET rowid = 1, second_copy = reading, third_copy = reading;

-- A reading of the stopwatch. It closes at this or at `expires_at`, whichever comes first.
ALTER TABLE invitations ADD COLUMN due_at REAL;
CREATE INDEX invitations_by_expiry ON invitations (expires_at);
CREATE INDEX invitations_due ON invitations (due_at);

-- A reading of the stopwatch: an outage up to here has been added to `deadline` already.
ALTER TABLE duels ADD COLUMN repaid_to REAL NOT NULL DEFAULT 0;

-- A row for each time that the bot has started on this database. Every button bears the stamp of its run.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL,
    -- As JSON, each table's last id when the run ended. NULL until the next run begins.
    last_ids TEXT,
    -- 1 if a restore came between this run and the next, so that the end of it may be missing.
    cut_short INTEGER NOT NULL DEFAULT 0
);
-- It stands for all earlier releases, whose buttons have no stamp.
INSERT INTO runs (stamp) VALUES ('');
CREATE INDEX runs_by_stamp ON runs (stamp);

-- The players' deletions that the ledger has too, and those of them that a restore has undone.
CREATE TABLE deletions (id BLOB PRIMARY KEY, salt BLOB NOT NULL, mark BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE deletions_due (id BLOB PRIMARY KEY, salt BLOB NOT NULL, mark BLOB NOT NULL) WITHOUT ROWID;
-- How many times this database has reported to the ledger, kept twice. A copy from earlier has fewer.
CREATE TABLE progress (copy INTEGER PRIMARY KEY, reports INTEGER NOT NULL);
INSERT INTO progress VALUES (1, 0), (2, 0);
