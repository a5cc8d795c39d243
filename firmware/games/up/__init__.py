"""Scrabble Up and Playing for Points."""
