"""Where the player runs. A host only carries messages between the desk and the player."""
