"""A stateless Tower of Hanoi service. docs/architecture.md is the map."""

__version__ = "1.0.0"
