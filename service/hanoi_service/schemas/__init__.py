"""What each operation takes and gives, as Marshmallow schemas.

An input schema validates for all three doors, and is the source of the command's flags, the
library's keywords and openapi.yaml. So a new parameter is one field here.

Output schemas only describe. Nothing is dumped through them, which would take a hundred times as
long as writing the moves; the tests hold real responses to them instead.
"""
