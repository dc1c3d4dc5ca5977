"""One module per format. Each has `read(file, factory)`, which yields sets of overrides and malformed parts."""
