"""Rules that several games share. Each is a plugin, which rule files name and configure."""
