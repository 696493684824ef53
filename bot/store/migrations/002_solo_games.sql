CREATE TABLE solos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    guild_id INTEGER,
    name TEXT NOT NULL,
    -- 'solitaire' or 'squares'.
    kind TEXT NOT NULL,
    -- The cards in order, and the moves with commas between.
    pack TEXT NOT NULL,
    moves TEXT NOT NULL DEFAULT '',
    -- Both NULL until it is finished.
    score INTEGER,
    ended_at REAL
);
CREATE INDEX solos_by_user ON solos (user_id, kind, score);
CREATE UNIQUE INDEX solos_open ON solos (user_id, kind) WHERE score IS NULL;
