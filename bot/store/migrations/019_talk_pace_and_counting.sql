-- A player's usual pace may now be none. `live` was the default, so it does not show that they chose it.
ALTER TABLE players ADD COLUMN usual_pace TEXT;
UPDATE players SET usual_pace = nullif(pace, 'live');
ALTER TABLE players DROP COLUMN pace;
ALTER TABLE players RENAME COLUMN usual_pace TO pace;

ALTER TABLE players ADD COLUMN counts_own INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN asks_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN hears_talk INTEGER NOT NULL DEFAULT 1;
-- A JSON list, with a hash for each person whom they have muted.
ALTER TABLE players ADD COLUMN muted TEXT NOT NULL DEFAULT '[]';

-- A `PaceChange`.
ALTER TABLE games ADD COLUMN pace_change TEXT NOT NULL DEFAULT '{}';

-- Each player's latest few lines of table talk.
CREATE TABLE remarks (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    words TEXT NOT NULL,
    -- How many moves each seat had made, as a JSON list. NULL after the result.
    prompts TEXT,
    -- For a line said after the result: whether it has yet to be passed on.
    untold INTEGER NOT NULL
);
CREATE INDEX remarks_by_game ON remarks (game_id);

-- The one message in which a player hears what is said after the result.
CREATE TABLE last_words (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

-- What a player who counts their own made of each hand and crib.
CREATE TABLE own_counts (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    crib INTEGER NOT NULL,
    -- NULL if they left it to the bot.
    claimed INTEGER,
    worth INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, deal, crib)
) WITHOUT ROWID;
CREATE INDEX own_counts_by_player ON own_counts (user_id);
