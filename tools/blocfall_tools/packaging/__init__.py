"""Makes what a board's flash is to hold: compiled files, a one-file image, or mip's list."""
