"""What the player keeps: settings, high scores, totals and added rule sets."""
