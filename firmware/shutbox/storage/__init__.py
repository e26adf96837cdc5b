"""What the box keeps, in two SQLite files.

`state.db` is small: the table as it stands, and an outbox of games that have just ended. It is all
that start-up reads. `history.db` grows. A game enters the outbox in the same commit that ends it,
and leaves only once the history has it, under an id that makes filing it twice harmless. So a cut
between the two files neither loses nor doubles a game.
"""
