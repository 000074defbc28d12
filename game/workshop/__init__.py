"""An aircraft's file while it is edited: its text, its parts and what can be done to them."""
