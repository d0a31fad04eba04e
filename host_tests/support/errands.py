"""What a player does, from the title, to have each of the three files saved."""

from support.thumb_stick import ThumbStick

_STILL_FRAMES = 45  # the stick set-up wants 40


def earn_a_score(board):
    board.start_game("modern", field=["#########."] * 16)
    while board.scene == "play":
        board.taps("up")


def choose_the_next_rules(board):
    board.open("rules")
    board.taps("down", "cw", "ccw", "ccw")


def set_up_the_stick(board, left=1, down=1j):
    """By default the stick is mounted upside down, so that `left` tilts it the other way."""
    board.open("settings", "set up stick")
    stick = ThumbStick(board)
    for tilt in (0, left, 0, -left, 0, down, 0, -down, 0):
        stick.hold(tilt)
        board.frames(_STILL_FRAMES)
    return stick
