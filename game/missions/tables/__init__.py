"""Tables of a challenge's file. The file itself is in challenge.py."""
