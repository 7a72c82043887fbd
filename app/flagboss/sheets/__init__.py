"""Cards and sheets as plain shapes and text, for the screen and for paper."""
