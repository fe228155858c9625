"""One module for each kind of puzzle: its rules, model, decoder and checker."""
