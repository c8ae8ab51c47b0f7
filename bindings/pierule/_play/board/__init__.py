"""Games on a board, as plain Python over its cells. Its public face is `pierule.board`."""
