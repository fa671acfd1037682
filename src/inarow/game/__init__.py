"""Rules, positions and their notation. Plain Python that knows nothing of solving."""
