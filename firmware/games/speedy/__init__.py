"""The rules of Speedy Scrabble."""
