"""One small module a command. Internal."""
