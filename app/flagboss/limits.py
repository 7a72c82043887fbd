"""Past these, input is refused at once with a message that names the limit."""

FILE_BYTES = 20 * 1024 * 1024
NESTING = 50
TOO_DEEP = f"nested past the limit of {NESTING} deep"
MODELS = 5000
DICE = 100
NAME_LENGTH = 200
FILE_NAME_BYTES = 255
"""Windows counts letters instead, so a name that fits elsewhere fits there."""
DEVICES = 16
MESSAGE_BYTES = 16 * 1024
MESSAGES_A_SECOND = 50
