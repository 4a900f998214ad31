"""The `hanoi` command: each operation is a subcommand, and each parameter a flag."""
