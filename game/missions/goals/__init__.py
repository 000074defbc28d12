"""One module for each kind of goal, which watches a flight until it is done or has failed."""
