"""The play screen. Once it is showing, nothing in here allocates."""
