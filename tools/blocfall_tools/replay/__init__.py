"""Replays: recording, keeping and watching them, and making GIFs of them."""
