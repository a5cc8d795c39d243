"""Models of the parts on the board, written from their data sheets and sharing nothing with the drivers."""
