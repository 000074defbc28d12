"""From keys and sticks to one Controls record a tick. Internal."""
