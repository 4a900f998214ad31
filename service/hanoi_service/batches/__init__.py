"""Splitting zips into files, and files into rows, in constant memory. No row is judged here."""
