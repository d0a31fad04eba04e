"""The user's own files: board files, rule sets, drills, keys and saves."""
