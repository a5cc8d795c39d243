"""Word-list readers and the trie compiler."""
