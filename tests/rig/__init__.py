"""The bot as a real process, against an imitation of Discord on loopback. The benchmarks use it too."""
