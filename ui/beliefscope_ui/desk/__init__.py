"""What one visitor is working on, and its scene. It knows no host."""
