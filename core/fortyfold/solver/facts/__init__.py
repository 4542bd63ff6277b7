"""What the solver knows of a game's rules: what is certain, what is guessed, and which moves are safe."""
