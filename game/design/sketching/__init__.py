"""How a few answers become an aircraft: its sizes first, and then its parts."""
