"""From whatever a simulator wrote to batches of hands."""
