-- The duel's message in this player's DM with the bot, if it was offered that way.
ALTER TABLE duellists ADD COLUMN copy_channel_id INTEGER;
ALTER TABLE duellists ADD COLUMN copy_message_id INTEGER;
