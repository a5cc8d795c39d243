"""The circuit, its two boards and their fabrication files."""
