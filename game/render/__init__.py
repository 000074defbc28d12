"""Everything that calls OpenGL. Internal."""
