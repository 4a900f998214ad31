"""Many answers at once: zips and folders as files, files as rows, and the rows' results."""
