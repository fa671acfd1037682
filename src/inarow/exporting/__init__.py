"""Ground truth out: the positions, then their values a chunk at a time, then text."""
