"""Reading the moves that a text claims. Whether they are legal is for `core.replay` to say.

docs/reading.md gives the rules, and `reader` is the way in:

1. `scope` keeps the part of the text that is the answer.
2. `lists` and `lines` turn it into `rows`. A line is read by its `phrases` and `sentences`,
   which are patterns over its `words`; or by a pattern that it shares with other lines
   (`patterns`), a header above it (`tables`) or a given `template`.
3. `runs` gathers rows into candidates, and accounts for all that stands inside them.
   `prose` does that for a story.
4. `names` settles what the pegs and disks of a run are. `positions` reads the positions shown.
5. `operations.choosing` grades the candidates, and abstains where they disagree.
"""
