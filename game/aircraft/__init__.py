"""From an aircraft's TOML file to its flight model and its 3D model. Internal."""
