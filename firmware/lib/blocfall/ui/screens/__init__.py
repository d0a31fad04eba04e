"""Every screen but play. These are loaded when wanted, and unloaded when a game starts."""
