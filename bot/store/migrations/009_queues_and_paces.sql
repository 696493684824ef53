-- A seat's `CardQueue`. Deleted once the finished game is published.
CREATE TABLE queues (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    -- The card to be laid next, if any.
    card TEXT,
    -- Those laid for the seat since its player last moved.
    laid TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- The `Pace` of the games that a player starts without naming one.
ALTER TABLE players ADD COLUMN pace TEXT NOT NULL DEFAULT 'live';
