"""What the features share: Marshmallow fields, the puzzle's schema, operations and paging."""
