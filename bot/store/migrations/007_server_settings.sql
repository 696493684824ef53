CREATE TABLE server_settings (
    guild_id INTEGER PRIMARY KEY,
    -- A `ServerSettings`, as JSON.
    settings TEXT NOT NULL DEFAULT '{}',
    greeted INTEGER NOT NULL DEFAULT 0
);

-- A `TableStyle`, and the thread that holds the table under the style `thread`.
ALTER TABLE games ADD COLUMN style TEXT NOT NULL DEFAULT 'full';
ALTER TABLE games ADD COLUMN thread_id INTEGER;
CREATE INDEX games_open_by_thread ON games (thread_id) WHERE ended_at IS NULL;

ALTER TABLE players ADD COLUMN words_only INTEGER NOT NULL DEFAULT 0;
