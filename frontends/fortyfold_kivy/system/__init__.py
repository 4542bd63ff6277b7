"""What differs between systems: opening the window, the screen's edges and the clipboard."""
