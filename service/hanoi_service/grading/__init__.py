"""The grading policy: which reading of an answer counts, and its verdict. Begin at `verify`."""
