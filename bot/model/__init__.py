"""The plain values that every layer shares. None of them holds a hidden card."""
