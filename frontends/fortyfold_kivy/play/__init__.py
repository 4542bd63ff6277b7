"""The game as the window plays it: hints, notices, endings and replays. Nothing here needs Kivy."""
