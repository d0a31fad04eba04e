"""One module for each activity. Its code is loaded when a `Request` first names it.

Each has `first_screen(device, request)`, which returns what a screen's `update` may. The board may
have restarted since the request was made, so that function needs nothing but its arguments.
"""
