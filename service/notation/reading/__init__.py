"""Reading the moves out of a text. Whether they are legal is for `hanoi.grading` to say.

docs/grading.md gives the rules. `words` and `grammar` read one move, `records` one with named
fields, `lists` and `lines` find the moves of a whole text, and `reader` is the way in.
"""
