"""Pure rules: nothing here reads a clock, a file or a pin."""
