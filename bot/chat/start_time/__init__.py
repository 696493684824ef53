"""Reading a time to start at, as people type it. It is read one way, or refused: never guessed at."""
