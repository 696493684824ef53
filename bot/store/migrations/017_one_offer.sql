-- The offer of a duel becomes an offer like any other, and a duel is stored only once it has begun.
-- The casts are for damaged values, which JSON could not hold.
INSERT INTO invitations (host_id, expires_at, due_at, invitation)
SELECT host_id, expires_at, deadline, json_object(
    'lead', json_object('kind', 'duel'),
    'terms', json_object('pace', 'relaxed'),
    'venue', json(venue), 'host', json(host), 'friend', json(friend), 'seats', json_array(json(host), NULL),
    'expires_at', expires_at, 'due_at', deadline, 'message_id', message_id, 'copies', json(copies)
)
FROM (
    SELECT
        duels.id,
        host.user_id AS host_id,
        CAST(deadline AS REAL) AS deadline,
        strftime('%s', 'now') + CAST(deadline AS REAL)
            - coalesce((SELECT CAST(reading AS REAL) FROM stopwatch), 0) AS expires_at,
        CAST(message_id AS INTEGER) AS message_id,
        json_object(
            'name', CAST(venue AS TEXT), 'reach', CAST(reach AS TEXT), 'channel_id', CAST(channel_id AS INTEGER),
            'guild_id', CAST(guild_id AS INTEGER), 'outside_guild_id', CAST(outside_guild_id AS INTEGER),
            'parent_id', CAST(parent_id AS INTEGER)
        ) AS venue,
        json_object('name', CAST(host.name AS TEXT), 'user_id', CAST(host.user_id AS INTEGER)) AS host,
        iif(
            guest.user_id IS NULL, NULL,
            json_object('name', CAST(guest.name AS TEXT), 'user_id', CAST(guest.user_id AS INTEGER))
        ) AS friend,
        (
            SELECT json_group_array(json_object(
                'user_id', CAST(user_id AS INTEGER), 'channel_id', CAST(copy_channel_id AS INTEGER),
                'message_id', CAST(copy_message_id AS INTEGER)
            ))
            FROM duellists WHERE duel_id = duels.id AND copy_message_id IS NOT NULL
        ) AS copies
    FROM duels
    JOIN duellists AS host ON host.duel_id = duels.id AND host.side = 0
    LEFT JOIN duellists AS guest ON guest.duel_id = duels.id AND guest.side = 1
    -- One that has lost a player to a deletion has closed already.
    WHERE stage = 'open' OR (stage = 'offered' AND guest.user_id IS NOT NULL)
)
ORDER BY id;
DELETE FROM duellists WHERE duel_id IN (SELECT id FROM duels WHERE stage IN ('open', 'offered'));
DELETE FROM duels WHERE stage IN ('open', 'offered');

-- A digest of the kinds of button that the run knows. When it changes, whatever is open is drawn again.
ALTER TABLE runs ADD COLUMN buttons TEXT;
