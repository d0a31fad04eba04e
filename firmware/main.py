# Blocfall starts here. The pins are in board.py.

try:
    from blocfall import launch

    launch.run()
except ImportError as error:
    print("Blocfall is not all here:", error, "- flash again.")
except MemoryError:
    print("Blocfall is out of memory: install it with `blocfall flash`.")
except (OSError, ValueError) as error:
    if ".mpy" in str(error):
        print("Blocfall was built for another MicroPython: flash again.")
    else:
        print("Blocfall cannot start:", error)
