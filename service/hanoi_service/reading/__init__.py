"""Reading the moves that an answer claims. Whether they are legal is for `grading` to say.

docs/reading.md shows what is read. Read `entries` first, for the values that are handed on:

    text -> Clause (a line or sentence) -> Entry (a move in it) -> Run (moves that belong together)

Then begin at `reader.read`. `scope` keeps the part of the text that is the answer, and that goes
one of three ways:

- With a notation, `template` reads it. Every line must fit, and nothing is guessed.
- If all its moves are written alike, `template` learns their notation from the first few.
- Any other text goes to `free_text`, which takes these steps:

  1. `lists` takes out bracketed lists of moves, and `positions` takes out the positions.
  2. `clauses` divides the rest, and asks for the moves in each clause: `finders` knows objects,
     tuples and "from A to C", and `formats` rows under a header, and a sentence that repeats in any
     language. Their vocabulary is in `words`.
  3. `runs` gathers the moves into runs.
  4. `audit` gives a run a flaw if anything near it could be one more move, by the tests in `signs`.
     It also notes where a move may have been missed, for `grading.doubts` to weigh.
  5. `runs` picks the longest run. Any other with different moves is its rival.

Last, `names` settles which peg and disk each name means.

Apart from all this, `objects` and `chats` unpack what a model's provider sends, and
`actions` reads one move for /step.
"""
