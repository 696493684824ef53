"""The Discord bot, the terminal game and the `cribbage` command. Nothing here is a public API."""
