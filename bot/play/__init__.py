"""Running games. People, the computer and the clock all change them through `Table`."""
