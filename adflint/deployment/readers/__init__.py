"""The readers of the formats. Each module has `read(file, factory)`, which yields overrides and malformed parts."""
