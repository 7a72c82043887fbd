"""A table-side companion for Epic Space Marine."""
