"""What `chandelle check` prints and writes: one report, two side by side, or a sweep."""
