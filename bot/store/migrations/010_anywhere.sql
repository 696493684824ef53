-- For a game in a server that has not added the bot. Its `guild_id` is NULL, since it belongs to its players.
ALTER TABLE games ADD COLUMN outside_guild_id INTEGER;
-- The seats whose players cannot be alerted, and so have no clock, as a JSON array.
ALTER TABLE games ADD COLUMN unalerted TEXT NOT NULL DEFAULT '[]';

ALTER TABLE invitations ADD COLUMN code TEXT;
CREATE UNIQUE INDEX invitations_by_code ON invitations (code) WHERE code IS NOT NULL;
