"""The table of parts, and the check of a board file against it."""
