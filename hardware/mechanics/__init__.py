"""The printed and laser-cut parts, their assembly, and the checks on both."""
