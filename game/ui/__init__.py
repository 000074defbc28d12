"""The HUD and panels, as shapes and text for the renderer. Internal."""
