"""What the player keeps: settings, stick calibration and high scores. Private."""
