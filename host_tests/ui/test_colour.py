"""The colour face, read from the wire.

Each size has one picture in colour/, of a tour of the screens. After a change that is meant, run
these tests with BLOCFALL_UPDATE=1 and look at the pictures.
"""

import itertools
import math
import os
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from blocfall.core import MODES, RULE_SETS
from blocfall_tools.config import boards
from blocfall_tools.sim.virtual.tft import Tft, module_for
from support.handheld import Handheld, write_save

FIELD = ["##..######", "###.####.#", ".#########"]
BEST = [["ABC", 999_999, 9999, 20, 359_999]] + [["W-W", n, n, 3, 6000] for n in (400, 30, 2, 1)]
SIZES = [("240x240", 0), ("240x135", 0), ("240x135", 90), ("320x240", 0), ("320x240", 90)]
SIZES += [(size, rotation) for size in ("160x128", "280x240", "320x170") for rotation in (0, 90)]
EACH_SIZE = pytest.mark.parametrize(("size", "rotation"), SIZES)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def panel_of(size, rotation):
    chip = "st7735" if size == "160x128" else "st7789"
    return {"DISPLAY": chip, "TFT_SIZE": size, "ROTATION": rotation}


def still(board):
    board.wait_for_screen()
    board.until(lambda: not board.device.display.canvas.marked)
    return board.screen()


def finish(steps):
    for _ in steps:
        pass


def tour(board):
    """Stops at each screen."""
    yield
    board.open()
    yield
    for path in (
        ["play"],
        ["play", "dig"],
        ["rules"],
        ["records", "high scores"],
        ["how to play"],
        ["drills", "spins", "first spin"],
        ["settings"],
        ["settings", "screen"],
        ["settings", "defaults"],
    ):
        for label in path:
            board.pick(label)
        yield
        board.taps(*["ccw"] * len(path))
    board.pick("settings")
    board.pick("self-test")
    board.frames(20)
    yield
    board.tap("cw", frames=62)
    yield
    board.taps("ccw")
    board.tap("ccw", frames=62)
    for rules, mode in (("standard", "marathon"), ("calc", "dig"), ("matrix", "ultra")):
        board.start_game(rules, mode=mode, pieces="TS", start_rows=4 if mode == "dig" else None)
        yield
        board.taps("new")
        board.pick("quit")
    board.start_game("modern", mode="sprint", pieces="LJSZOITLJSZOIT", field=FIELD)
    for keys in ("left left left up", "right right right right up", "hold up", "left up", "cw up"):
        board.taps(*keys.split())
        board.frames(6)
    yield
    board.taps("new")
    yield
    board.pick("quit")
    board.start_game("modern")
    while board.scene == "play":
        board.taps("up")
    board.frames(100)
    yield
    board.taps("cw", "up", "cw")
    yield


@EACH_SIZE
def test_every_screen(size, rotation, tmp_path):
    write_save(tmp_path, "scores", tables={"standard/marathon": BEST})
    settings = panel_of(size, rotation) | {"RULES": "standard"}
    with Handheld("pico-st7789", flash=tmp_path, **settings) as board:
        board.module("blocfall").__version__ = "1.2.3"
        board.boot()
        screens = []
        for _ in tour(board):
            screens.append(still(board))
            if not board.app.screen.live:  # it came by way of other pages, which left no trace
                canvas, face = board.device.display.canvas, board.device.face
                drawn = bytes(canvas.pixels)
                face.forget()
                finish(face.show(board.app.screen.page()))
                assert canvas.pixels == drawn, board.scene
        assert not board.panel.faults
    width, height = (side + 4 for side in screens[0].size)
    sheet = Image.new("RGB", (5 * width, math.ceil(len(screens) / 5) * height), "grey")
    for place, screen in enumerate(screens):
        sheet.paste(screen, (place % 5 * width + 2, place // 5 * height + 2))
    path = Path(__file__).parent / "colour" / f"{size}_{rotation}.png"
    if os.environ.get("BLOCFALL_UPDATE"):
        sheet.quantize(32).save(path, optimize=True)
    with Image.open(path) as kept:
        assert kept.convert("RGB") == sheet


@EACH_SIZE
def test_every_game_fits_with_nothing_drawn_over_anything_else(size, rotation):
    """Each black card and each name lies on the screen, on the bare backdrop."""
    with Handheld("pico-st7789", **panel_of(size, rotation)) as board:
        board.boot()
        device, canvas = board.device, board.device.display.canvas
        game_of, boxes = board.module("blocfall.core").Game, []
        canvas.fill = lambda x, y, width, height, ink: boxes.append((x, y, width, height, ink))
        for rules, mode in itertools.product(RULE_SETS, MODES):
            game = game_of(rules, mode=mode)
            view = device.face.game_view(game, device.settings, "")
            boxes.clear()
            canvas.clear = canvas.stamp = lambda *_: None
            finish(view.arrange())
            taken = [box[:4] for box in boxes if box[4] == 0 and box[3] > 1]
            (x, floor, width, _, _) = [box for box in boxes if box[4] == 2][-1]
            height = (width - 2) // game.rules.width * game.rules.height
            taken.append((x, floor - height, width, height + 1))
            boxes.clear()
            view.note.write(b"COMBO")
            taken.append(boxes[0][:4])
            cells = [
                cell
                for x, y, width, height in taken
                for cell in itertools.product(range(x, x + width), range(y, y + height))
            ]
            assert len(cells) == len(set(cells)), (rules, mode)
            assert all(0 <= x < canvas.width and 0 <= y < canvas.height for x, y in cells)


def test_the_backdrop_changes_with_the_level_within_a_second():
    with Handheld("pico-lcd-1.3") as board:
        game = board.start_game("modern", pieces="IO", field=["###....###", "#.#.#.#.#."])
        game.lines = 9

        def backdrop():
            return {colour for _, colour in board.screen().crop((0, 0, 4, 240)).getcolors()}

        before = backdrop()
        board.tap("up", frames=1)
        board.until(lambda: game.level == 2)
        board.frames(40)
        assert len(before) == len(backdrop()) == 2
        assert not before & backdrop()


@pytest.mark.parametrize("flashing", [True, False])
def test_a_hard_drop_flashes_and_leaves_a_trail_unless_flashing_is_off(flashing, tmp_path):
    write_save(tmp_path, "settings", flashing=flashing, ghost="off")
    with Handheld("pico-lcd-1.3", flash=tmp_path) as board:
        game = board.start_game("modern", mode="practice", pieces="OO")
        board.press("up")
        board.until(lambda: game.placed)
        board.frames(3)
        early = board.screen()
        board.frames(12)
        late = board.screen()
        for piece_or_trail in ((110, 214, 130, 232), (110, 170, 130, 200)):
            assert (early.crop(piece_or_trail) != late.crop(piece_or_trail)) == flashing


def lab(colour, sight):
    linear = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour]
    seen = [
        min(max(sum(map(math.prod, zip(row, linear, strict=True))), 0.0032), 1) for row in sight
    ]
    pixel = Image.new(
        "RGB", (1, 1), tuple(round((1.055 * v ** (1 / 2.4) - 0.055) * 255) for v in seen)
    )
    profiles = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    light, a, b = ImageCms.profileToProfile(pixel, *profiles, outputMode="LAB").getpixel((0, 0))
    return light / 2.55, a, b


def test_the_seven_pieces_stay_apart_for_colour_blind_players():
    colours = []
    with Handheld("pico-lcd-1.3") as board:
        board.start_game("modern", pieces="LJIOZSTL")
        for _ in range(7):
            board.frames(10)
            entry = still(board).crop((70, 0, 170, 60))
            colours.append(
                max(c for c in entry.getcolors() if sum(c[1]) > 300 and c[1] != WHITE)[1]
            )
            board.taps("up")
    for name, sight in SIGHTS.items():
        seen = [lab(colour, sight) for colour in colours]
        assert min(math.dist(*pair) for pair in itertools.combinations(seen, 2)) > 24, name
        assert min(light for light, _, _ in seen) > 35, name  # against the black well


def self_test(**wrong):
    """The screen, on a module that differs so from what the board file says."""
    module = replace(module_for(boards.load("pico-lcd-1.14").settings), **wrong)
    with Handheld("pico-lcd-1.14", panel=Tft(module)) as board:
        board.open("settings", "self-test")
        return still(board)


def signs(screen):
    red, _, blue = screen.getpixel((6, 6))
    width, height = screen.size
    edges = {"left": (0, 0, 1, height), "top": (0, 0, width, 1)}
    edges |= {"right": (width - 1, 0, width, height), "bottom": (0, height - 1, width, height)}
    lost = [name for name, box in edges.items() if screen.crop(box).getextrema()[0] != (255, 255)]
    return {"black": screen.getpixel((180, 6)), "red is red": red > 2 * blue, "lost": lost}


@pytest.mark.parametrize(
    ("wrong", "sign", "seen"),
    [
        ({}, "black", BLACK),
        ({}, "red is red", True),
        ({}, "lost", []),
        ({"inverted": False}, "black", WHITE),
        ({"bgr": True}, "red is red", False),
    ],
)
def test_the_self_test_shows_a_wrong_setting(wrong, sign, seen):
    assert signs(self_test(**wrong))[sign] == seen


@pytest.mark.parametrize(("offset", "edge"), [((43, 53), "left"), ((40, 56), "top")])
def test_the_self_test_loses_the_edge_whose_offset_is_too_low(offset, edge):
    screen = self_test(offset=offset)
    assert screen.getpixel((0, 70) if edge == "left" else (120, 0)) != WHITE


def test_the_picture_is_back_within_5_s_of_losing_the_supply_in_play():
    with Handheld("pico-lcd-1.3") as board, Handheld("pico-lcd-1.3") as twin:
        for each in (board, twin):
            each.start_game("modern")
        board.panel.lose_supply(board.clock.now_us, 200_000)
        assert board.screen() != twin.screen()
        for each in (board, twin):
            each.frames(12 + 300)
        assert still(board) == still(twin)
        assert not board.panel.faults


def test_the_player_can_turn_the_screen():
    with Handheld("pico-lcd-1.14") as board:
        board.open("settings", "screen", "rotation")
        upright = still(board)
        board.taps("cw", "cw")
        assert upright.size == still(board).size == (135, 240)
        assert upright.crop((0, 0, 135, 46)) == board.screen().crop((0, 0, 135, 46))
        assert not board.panel.faults
