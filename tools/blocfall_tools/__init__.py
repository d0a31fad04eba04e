"""The host side of Blocfall. Only the `blocfall` command is public; these modules are private."""
