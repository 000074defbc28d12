"""Jobs: challenges made from a seed, for any aircraft in any world."""
