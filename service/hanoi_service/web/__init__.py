"""HTTP: a request passes a schema, becomes a puzzle, is solved, and leaves as a reply."""
