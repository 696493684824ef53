-- The games whose review a player has had.
CREATE TABLE reviewed (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- NULL if the game had too few decisions to tell.
    accuracy REAL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX reviewed_by_game ON reviewed (game_id);

-- Each player's queue of mistakes to practise, in the order of `id`. One that is missed again gets a new id.
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- Which of the player's decisions in that game, from 0.
    number INTEGER NOT NULL,
    UNIQUE (user_id, game_id, number)
);
CREATE INDEX mistakes_by_game ON mistakes (game_id);
