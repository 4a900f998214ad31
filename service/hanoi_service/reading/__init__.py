"""Reading the moves out of a text. Whether they are legal is for `hanoi.grading` to say.

docs/grading.md gives the rules. `reader` is the way in. `words`, `grammar` and `records` read one
move. `lists` finds a bracketed list of them; failing that, `lines` reads each `line`, with `asides`
for what is no move, and `context` settles the doubtful ones.
"""
