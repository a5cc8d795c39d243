"""From state and time to lights, screen and sound."""
