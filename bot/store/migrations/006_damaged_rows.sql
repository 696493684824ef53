-- Rows that could not be read, kept for mending.
CREATE TABLE damaged (
    id INTEGER PRIMARY KEY,
    -- The table that it came from.
    source TEXT NOT NULL,
    -- The game that it was part of, if any.
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    -- The statement that would put it back. NULL for a game's own row, which stays where it is.
    statement TEXT
);
CREATE INDEX damaged_by_game ON damaged (game_id);

-- So that no move waits while a deletion searches every server's boards.
CREATE INDEX boards_by_user ON boards (user_id);
CREATE INDEX ratings_by_user ON ratings (user_id);
