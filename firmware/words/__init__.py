"""The word trie and its searches."""
