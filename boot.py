# Runs before USB starts, where a fault would lock the owner out, so it does nothing.
