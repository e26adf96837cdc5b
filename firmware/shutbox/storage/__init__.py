"""What the box keeps, so that no single fault loses any of it. docs/storage.md has the format.

The truth is two logs of checksummed lines, each written to two files (`twins`): the session's,
which is small and is all that start-up reads, and the history's, which only grows. The `index` for
statistics is derived from the history, and can be thrown away at any time.

A game enters the session's outbox in the same line that ends it, and leaves only once the history
has it, under an id that makes filing it twice harmless. So a cut neither loses nor doubles a game.

The daemon writes through `store.Store`. Commands read through `contents.Contents`.
"""
