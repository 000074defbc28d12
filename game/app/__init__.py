"""The window, the fixed-step loop and the screens. Internal."""
