"""The sweep: every board of a subgame, tier by tier."""
