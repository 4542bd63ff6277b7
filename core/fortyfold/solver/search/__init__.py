"""The general searches, and the schedule that gives each its turn."""
