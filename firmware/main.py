# Blocfall starts here. The pins are in board.py.

try:
    import board

    from blocfall.app import App
    from blocfall.hardware import Hardware

    app = App(Hardware(board))
except ImportError as error:
    print("Blocfall is not all here:", error, "- flash again with `blocfall flash`.")
except (OSError, ValueError) as error:
    if ".mpy" in str(error):
        print("Blocfall was built for another MicroPython: flash again with `blocfall flash`.")
    else:
        print("Blocfall cannot start:", error)
else:
    app.run()
