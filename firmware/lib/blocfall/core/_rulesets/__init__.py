"""The built-in rule sets. Each lists only the fields in which it differs from `Rules`."""
