"""The army library, the builder, and importing."""
