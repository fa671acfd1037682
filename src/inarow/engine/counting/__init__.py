"""The census: every game counted, and none played."""
