"""Arguments and messages of the `scrabble-up` command."""
