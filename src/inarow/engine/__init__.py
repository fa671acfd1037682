"""The solver and the census. See docs/architecture.md for the words used here."""
