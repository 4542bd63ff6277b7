"""What outlives a run: saved games and statistics, settings, and exported games."""
