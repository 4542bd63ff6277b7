"""What `fortyfold check` looks for. It goes by how a game plays, so it holds for any plugin."""
