-- Whether it waits until the others have been asked: an inaccuracy does, and so does one that was just missed.
ALTER TABLE mistakes ADD COLUMN later INTEGER NOT NULL DEFAULT 0;
