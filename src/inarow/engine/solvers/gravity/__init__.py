"""The solvers for games in which marks fall. See docs/gravity.md."""
