"""Families of piece shapes. Each piece is drawn in its box, then in each clockwise turn."""
