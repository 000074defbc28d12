"""A flight in progress: trim, steps, scenarios and the log. Internal."""
