"""The application without its window: the store, the open battles, and the seats at them. It knows no Qt."""
