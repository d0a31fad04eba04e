"""Rule sets and drills of the user's own: small TOML files, checked here and stored as JSON."""
