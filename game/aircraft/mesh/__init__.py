"""The 3D model, made from the same geometry as the forces. Internal."""
