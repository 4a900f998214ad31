"""Splitting a file of many answers into its rows, in constant memory. No row is judged here."""
