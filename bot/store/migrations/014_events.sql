-- `nights` now holds tournaments too. What has been posted of an event is kept beside its document.
ALTER TABLE nights ADD COLUMN message_id INTEGER NOT NULL DEFAULT 0;
-- A digest of what that message shows, and how many of the event's notices have been announced.
ALTER TABLE nights ADD COLUMN shown TEXT NOT NULL DEFAULT '';
ALTER TABLE nights ADD COLUMN announced INTEGER NOT NULL DEFAULT 0;
-- 0 if it never began.
ALTER TABLE nights ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
UPDATE nights SET
    message_id = coalesce(json_extract(night, '$.message_id'), 0),
    listed = coalesce(json_array_length(night, '$.rounds') OR NOT json_extract(night, '$.over'), 1)
WHERE typeof(night) = 'text' AND json_valid(night);

CREATE TABLE titles (
    user_id INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    event_name TEXT NOT NULL,
    format TEXT NOT NULL,
    players INTEGER NOT NULL,
    won_at REAL NOT NULL,
    PRIMARY KEY (user_id, event_id)
) WITHOUT ROWID;
