"""Building the firmware, and putting it on a connected board."""
