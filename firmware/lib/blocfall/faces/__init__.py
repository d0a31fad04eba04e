"""How a page or a game looks on a kind of display. A face knows no keys and no pins."""
