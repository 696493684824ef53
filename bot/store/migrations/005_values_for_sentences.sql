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
