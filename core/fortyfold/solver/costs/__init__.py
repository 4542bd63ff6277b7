"""Estimates of how much work a position still holds. They guide a search, and prove nothing."""
