"""/count, /solve, /moves, /position, /locate and /hint, and the library's `Solution`."""
