"""The Discord bot, the terminal game and the `cribbage` command. docs/formats.md says what is public."""
