"""What is being played, and by whom, with no drawing. The terminal game shares it."""
