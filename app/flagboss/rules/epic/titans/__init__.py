"""What Titans and their weapons do that other war machines do not."""
