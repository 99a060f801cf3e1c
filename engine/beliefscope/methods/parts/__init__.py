"""What the methods lean on, so that each one's file holds little but its rule."""
