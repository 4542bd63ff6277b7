"""The table as plain Python: where cards lie, and what a touch or a key means. Nothing here needs Kivy."""
