"""What to connect to what, worked out from a board file: `plan` says it, `diagram` draws it."""
