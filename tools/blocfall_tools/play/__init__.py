"""The three ways to play on a computer: the window, the terminal and the page."""
