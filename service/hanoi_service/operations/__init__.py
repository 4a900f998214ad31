"""One function for each question, which all three doors share.

It takes checked arguments and a solver, and gives a result or raises InputError. It knows neither
status codes nor terminals.
"""
