ALTER TABLE games ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
-- For a daily game: its place when it was finished, as JSON.
ALTER TABLE games ADD COLUMN placing TEXT;

CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    review TEXT NOT NULL
);

CREATE TABLE drills (
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- The seed of the question that is waiting for an answer.
    question INTEGER NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0,
    best INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;

-- A day is a UTC date, like 2026-01-31.
CREATE TABLE days (day TEXT PRIMARY KEY, secret BLOB NOT NULL) WITHOUT ROWID;

CREATE TABLE attempts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    day TEXT NOT NULL,
    guild_id INTEGER,
    -- A keyed hash of the user id, which stops a second try and names nobody.
    mark BLOB,
    -- Both NULL unless it was finished in time to be ranked.
    margin INTEGER,
    accuracy REAL,
    UNIQUE (day, mark)
);
CREATE INDEX attempts_ranked ON attempts (day, margin, accuracy, guild_id) WHERE margin IS NOT NULL;
