"""Flight test: trimming, linearizing and flying the model that the game flies. Internal."""
