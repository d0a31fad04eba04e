"""One module for each `blocfall` subcommand, which it defines as `command`."""
