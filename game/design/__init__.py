"""What a designer is told and offered: a first sketch, figures, advice and its cures."""
