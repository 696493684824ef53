-- The `Route` of a seat's last hand, kept when its bookmark goes, so that a rematch can be offered there.
ALTER TABLE seats ADD COLUMN route TEXT;
