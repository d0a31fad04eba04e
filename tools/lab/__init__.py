"""Long trials for the project's developers. They are not in the wheel."""
