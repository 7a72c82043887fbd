"""A seeded player, for the self-test and the tests."""
