"""What clients send and see. GraphQL serves these types, and REST reads the same objects."""
