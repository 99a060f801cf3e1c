"""The player: ES modules that draw scenes. Python only needs to find them."""
