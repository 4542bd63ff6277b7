"""Listing the moves that are worth trying, quickly."""
