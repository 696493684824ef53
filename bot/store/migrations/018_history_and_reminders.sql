-- A game on a real board is a row of `meetings` with no game, and this is its score. `one_id` is the lower user id.
-- There is no foreign key, since a damaged meeting is deleted and then derived again from here.
CREATE TABLE board_games (
    meeting_id INTEGER PRIMARY KEY,
    one_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    one_score INTEGER NOT NULL,
    other_score INTEGER NOT NULL,
    entered_at REAL NOT NULL
);

-- What a pair has carried over from paper, from the side of `one_id`. It is in no row of `meetings`.
CREATE TABLE paper_tallies (
    one_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    skunks_given INTEGER NOT NULL,
    skunks_taken INTEGER NOT NULL,
    -- Once it is withdrawn it counts for nothing, and stays so that the other player can see what became of it.
    withdrawn_by INTEGER,
    PRIMARY KEY (one_id, other_id)
) WITHOUT ROWID;

-- Those who have asked to be reminded of the daily.
CREATE TABLE reminders (
    user_id INTEGER PRIMARY KEY,
    -- A Unix time. Each later one is at the same time of day.
    due_at REAL NOT NULL,
    -- How many they have been sent since they last began a daily.
    ignored INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX reminders_due ON reminders (due_at);
