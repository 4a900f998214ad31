"""Reading the moves that an answer claims. Whether they are legal is for `grading` to say.

docs/reading.md shows what is read. Begin at `reader` and `free_text`, which take these steps:

1. `scope` keeps the part of the text that is the answer.
2. `lists` and `positions` take out what is in brackets, and `clauses` divides the rest.
3. `finders`, `tables` and `formats` each find moves in a way of their own, using `words`.
4. `runs` gathers the moves into candidates. `audit` accounts for all that stands among them, by
   its `signs`, and `regularity` says how far a failure could be trusted.
5. `choosing` picks the run, and `names` settles which peg and disk each name means.

`template` reads with a given notation, and guesses nothing. `shortcut` hands it a regular text.
`objects`, `chats` and `tool_calls` unpack what a model's provider sends, and `actions` reads one
move for /step.
"""
