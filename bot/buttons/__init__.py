"""What each button means, as a frozen dataclass. Sent buttons live for ever, so no id changes its meaning."""
