-- `deadline` and `due_at` are readings of the stopwatch. An offer that closes is deleted.
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    venue TEXT NOT NULL,
    reach TEXT NOT NULL,
    outside_guild_id INTEGER,
    message_id INTEGER,
    -- A `DuelStage`.
    stage TEXT NOT NULL,
    secret BLOB NOT NULL,
    -- Here and not in `duellists`, so that a deleted player's game is still opened at the end.
    host_game INTEGER,
    guest_game INTEGER,
    deadline REAL NOT NULL,
    due_at REAL,
    -- 1 once the result has been sent wherever it can be.
    announced INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX duels_due ON duels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX duels_unannounced ON duels (id) WHERE announced = 0;
CREATE INDEX duels_by_server ON duels (guild_id);

CREATE TABLE duellists (
    duel_id INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    -- 0 for the host, and 1 for the guest.
    side INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- 1 once their game has ended.
    done INTEGER NOT NULL DEFAULT 0,
    -- The latest `DuelNews` that has reached them.
    heard INTEGER NOT NULL DEFAULT 0,
    -- Both NULL until the duel is over. The margin stays so if they did not finish.
    outcome TEXT,
    margin INTEGER,
    PRIMARY KEY (duel_id, side)
) WITHOUT ROWID;
CREATE INDEX duellists_by_user ON duellists (user_id);

-- A duel that loses a player needs looking at. Outside a server, its channel would say who that was.
CREATE TRIGGER duellist_deleted AFTER DELETE ON duellists BEGIN
    UPDATE duels SET due_at = iif(stage = 'over', NULL, 0), channel_id = iif(guild_id IS NULL, 0, channel_id),
        outside_guild_id = NULL
    WHERE id = old.duel_id;
END;
