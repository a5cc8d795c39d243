"""Turns noisy sightings and pin edges into settled tracks and events."""
