-- A row for each game that one of two people won, in the order that they ended, with their lifetime score as it
-- then stood. `one_id` is the lower user id, and the figures are from that player's side.
CREATE TABLE meetings (
    id INTEGER PRIMARY KEY,
    one_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    -- A pair's latest row outlasts its game, since it holds their totals.
    game_id INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    skunks_given INTEGER NOT NULL,
    skunks_taken INTEGER NOT NULL,
    -- Positive for wins, negative for losses.
    streak INTEGER NOT NULL,
    most_won INTEGER NOT NULL,
    most_lost INTEGER NOT NULL,
    -- An `Unrated`.
    unrated TEXT
);

INSERT INTO meetings (one_id, other_id, game_id, wins, losses, skunks_given, skunks_taken, streak, most_won, most_lost)
WITH played AS (
    SELECT one.user_id AS one_id, other.user_id AS other_id, game_id, one.ended_at, one.won,
        one.skunks + one.double_skunks > 0 AS skunk,
        row_number() OVER (PARTITION BY one.user_id, other.user_id ORDER BY one.ended_at, game_id) AS number
    FROM results AS one JOIN results AS other USING (game_id)
    WHERE one.user_id < other.user_id AND one.won + other.won = 1
        AND typeof(one.user_id) = 'integer' AND typeof(other.user_id) = 'integer'
        AND game_id IN (SELECT id FROM games)
        AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.game_id = one.game_id AND seat = 2)
), runs AS (
    -- Within a run of wins, or of losses, both numbers go up together.
    SELECT *, number - row_number() OVER (PARTITION BY one_id, other_id, won ORDER BY number) AS run FROM played
), streaks AS (
    SELECT *, iif(won, 1, -1) * row_number() OVER (PARTITION BY one_id, other_id, won, run ORDER BY number) AS streak
    FROM runs
)
SELECT one_id, other_id, game_id, sum(streak > 0) OVER so_far, sum(streak < 0) OVER so_far,
    sum(streak > 0 AND skunk) OVER so_far, sum(streak < 0 AND skunk) OVER so_far,
    streak, max(max(streak, 0)) OVER so_far, max(max(-streak, 0)) OVER so_far
FROM streaks WINDOW so_far AS (PARTITION BY one_id, other_id ORDER BY number)
ORDER BY ended_at, game_id;

CREATE INDEX meetings_by_pair ON meetings (one_id, other_id);
CREATE INDEX meetings_by_other ON meetings (other_id);

-- What a player won and lost in servers whose games have been erased.
CREATE TABLE kept_totals (
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    against_computer INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    skunks_given INTEGER NOT NULL,
    skunks_taken INTEGER NOT NULL,
    doubles_given INTEGER NOT NULL,
    doubles_taken INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind, against_computer)
) WITHOUT ROWID;

-- Each player on a server's boards: the one name that they all show, and whether a moderator has taken them off.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- When they were known to have that name.
    named_at REAL NOT NULL,
    taken_off INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);

-- With one max() in it, SQLite takes the bare column from the row that has the maximum.
INSERT INTO members (guild_id, user_id, name, named_at)
SELECT guild_id, user_id, name, max(named_at) FROM (
    SELECT guild_id, user_id, name, started_at AS named_at FROM seats JOIN games ON id = game_id
    UNION ALL SELECT guild_id, user_id, name, ended_at FROM solos
    UNION ALL SELECT guild_id, user_id, name, 0.0 FROM boards WHERE period = 'all' OR board = 'season'
)
WHERE typeof(guild_id) = 'integer' AND typeof(user_id) = 'integer'
    AND typeof(name) = 'text' AND typeof(named_at) = 'real'
GROUP BY guild_id, user_id;

-- Release 1.0 left a deleted player's daily in the day's field.
UPDATE attempts SET margin = NULL, accuracy = NULL
WHERE NOT EXISTS (SELECT 1 FROM seats WHERE seats.game_id = attempts.game_id AND user_id IS NOT NULL);
