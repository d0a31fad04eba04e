"""The scenes, and drawing them on a one-bit canvas. They know no pins. Private."""
