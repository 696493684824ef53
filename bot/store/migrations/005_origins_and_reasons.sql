-- Reasons were stored as the sentences that players read. They become values: a `NoResult`, and a
-- `ChannelLoss` as JSON.
ALTER TABLE games RENAME COLUMN note TO no_result;
UPDATE games SET no_result = CASE
    WHEN no_result LIKE 'Nobody moved%' THEN 'lapsed'
    WHEN no_result LIKE '%before anyone threw%' THEN 'nobody_threw'
    WHEN no_result LIKE '%computer claims no games%' THEN 'nobody_to_claim'
    WHEN no_result LIKE '%DM every player%' THEN 'player_unreachable'
    WHEN no_result LIKE '%data has been deleted%' THEN 'player_deleted'
    WHEN no_result LIKE '%server has removed me%' THEN 'server_erased'
    WHEN no_result LIKE 'A moderator%' THEN 'ended_by_moderator'
    WHEN no_result LIKE '%host settled%' THEN 'settled_by_host'
END WHERE no_result IS NOT NULL;

ALTER TABLE games RENAME COLUMN table_lost TO channel_loss;
UPDATE games SET channel_loss = CASE
    WHEN channel_loss LIKE '%channel has been deleted%' THEN '{"cause":"channel_deleted"}'
    WHEN channel_loss LIKE '%thread has been deleted%' THEN '{"cause":"thread_deleted"}'
    WHEN channel_loss LIKE '%thread has been locked%' THEN '{"cause":"thread_locked"}'
    WHEN channel_loss LIKE '%been removed%' THEN '{"cause":"bot_removed"}'
    WHEN channel_loss LIKE '%AutoMod%' THEN '{"cause":"automod"}'
    ELSE '{"cause":"no_permission","missing":' || CASE
        WHEN channel_loss LIKE '% and Send Messages in Threads%' THEN '["view_channel","send_messages_in_threads"]'
        WHEN channel_loss LIKE '% and Send Messages%' THEN '["view_channel","send_messages"]'
        WHEN channel_loss LIKE '%in Threads%' THEN '["send_messages_in_threads"]'
        WHEN channel_loss LIKE '%Send Messages%' THEN '["send_messages"]'
        ELSE '["view_channel"]'
    END || '}'
END WHERE channel_loss IS NOT NULL;

-- A game's terms held `match`, `daily` and `night`, of which at most one was set. They become one `origin`,
-- which is casual if absent. A daily's placing moves into it, and the column is left empty.
UPDATE games SET placing = CASE WHEN NOT json_valid(placing) THEN placing END, terms = json_set(
    json_remove(terms, '$.match', '$.daily', '$.night'),
    '$.origin',
    CASE 'object'
        WHEN json_type(terms, '$.match') THEN json_object('tag', 'match', 'match', json_extract(terms, '$.match'))
        WHEN json_type(terms, '$.night') THEN json_object(
            'tag', 'event',
            'event', json_extract(terms, '$.night.night'),
            'round', json_extract(terms, '$.night.round'),
            'table', json_extract(terms, '$.night.table')
        )
        ELSE json_object(
            'tag', 'daily',
            'day', json_extract(terms, '$.daily'),
            'placing', json(CASE WHEN json_valid(placing) THEN placing END)
        )
    END
) WHERE CASE WHEN json_valid(terms) THEN
    'object' IN (json_type(terms, '$.match'), json_type(terms, '$.night')) OR json_type(terms, '$.daily') = 'text'
END;

UPDATE invitations SET invitation = json_set(
    json_remove(invitation, '$.terms.match'),
    '$.terms.origin',
    json_object('tag', 'match', 'match', json_extract(invitation, '$.terms.match'))
) WHERE CASE WHEN json_valid(invitation) THEN json_type(invitation, '$.terms.match') = 'object' END;

-- A venue says how it is reached. Until now, one with no server was the bot's own DM.
ALTER TABLE games ADD COLUMN reach TEXT NOT NULL DEFAULT 'channel';
UPDATE games SET reach = 'dm' WHERE guild_id IS NULL;

-- A seat's bookmark held a place and a flag, which become one `Route`.
UPDATE bookmarks SET bookmark = json_set(
    json_remove(bookmark, '$.place', '$.dm_closed', '$.called'),
    '$.route',
    CASE
        WHEN json_extract(bookmark, '$.place') = 'dm' THEN 'dm'
        WHEN json_extract(bookmark, '$.dm_closed') THEN 'fallback'
        ELSE 'channel'
    END,
    '$.announced',
    json_extract(bookmark, '$.called')
) WHERE name LIKE 'seat %' AND json_valid(bookmark);
