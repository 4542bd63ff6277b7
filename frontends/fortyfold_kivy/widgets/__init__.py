"""Thin Kivy widgets, all in the look of `theme`."""
