"""Finding, reading and checking the files that people write. Internal."""
