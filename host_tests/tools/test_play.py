"""`blocfall play`, on SDL's dummy display, with a scripted player and a made-up clock."""

import itertools
import json

import pygame
import pytest

from blocfall.core import CW, HOLD, LEFT, RIGHT, UP
from blocfall_tools.play import window
from blocfall_tools.play.window import loop, shell, speaker, view
from blocfall_tools.replay import recording as replay
from blocfall_tools.replay import replay_file
from blocfall_tools.sim import picture
from support.window import keys_seen, play, press, sit, start_game, tap, wait

__all__ = ["keys_seen", "sit"]


def test_the_quickest_taps_all_arrive_in_order(keys_seen):
    def moves():
        tap("left", "left", "right", "space")
        yield from wait(20)
        tap("x", "x", "c", "left")

    assert keys_seen(moves()) == [LEFT, LEFT, RIGHT, UP, CW, CW, HOLD, LEFT]


def test_frames_come_at_sixty_a_second_and_a_stall_is_not_made_up(sit):
    def player():
        yield from wait(60)
        times.append(clock.now)
        clock.now += 10
        yield from wait(60)
        times.append(clock.now)

    times = []
    clock = sit(player())
    play()
    assert times == pytest.approx([1, 12], abs=0.1)


def test_slow_drawing_does_not_slow_the_game(sit, monkeypatch):
    def draw(*_):
        drawn.append(clock.now)
        clock.now += 0.04

    drawn, clock = [], sit(wait(120))
    monkeypatch.setattr("blocfall_tools.play.window.view.View.draw", draw)
    play()
    assert clock.now == pytest.approx(2, abs=0.1)
    assert len(drawn) > 40


@pytest.mark.parametrize(("rotation", "upright"), [(90, True), (180, False)])
def test_the_window_shows_the_lcd_turned_as_the_settings_say(sit, user_folder, rotation, upright):
    (user_folder / "saves").mkdir(parents=True)
    (user_folder / "saves/settings.json").write_text(f'{{"version": 1, "rotation": {rotation}}}')

    def player():
        lit = pygame.mask.from_threshold(pygame.display.get_surface(), picture.BACKLIGHT, (1, 1, 1))
        lit_areas.append(max(lit.get_bounding_rects(), key=lambda rect: rect.w * rect.h))
        yield

    lit_areas = []
    sit(player())
    play()
    assert lit_areas[0].h / lit_areas[0].w == pytest.approx(132 / 68 if upright else 68 / 132)


def window_pixels():
    return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


def test_each_control_moves_while_it_is_down_and_nothing_stale_is_left(sit):
    def look(down, hints=()):
        window.draw(view.Shown(["." * 64] * 128, hints, down))
        return window_pixels()

    with loop.opened() as window:
        at_rest = look(set())
        looks = {look({control}) for control in shell.CONTROLS}
        looks |= {look(set(), [shell.Hint(c, ["K"], "Do")]) for c in (*shell.CONTROLS, "quit")}
        assert len(looks - {at_rest}) == 17
        assert look(set()) == at_rest


def test_the_shell_is_drawn_again_only_for_a_new_size(sit, monkeypatch):
    def player():
        yield from start_game()
        press("left")
        yield from wait(5)
        counts.append(len(drawn))
        for size in ((30, 20), (700, 420)):
            pygame.display.set_mode(size)
            yield from wait(5)

    drawn, counts, draw_body = [], [], shell.Shell.draw_body
    monkeypatch.setattr(shell.Shell, "draw_body", lambda s: drawn.append(s.body) or draw_body(s))
    sit(player())
    play()
    assert (counts, len(drawn)) == ([1], 3)
    assert pygame.Rect(0, 0, 700, 420).contains(drawn[-1])


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("none-such", False)])
def test_the_piezo_is_heard_if_there_is_an_audio_device(sit, monkeypatch, driver, heard):
    def player():
        for _ in start_game():
            busy.append(bool(pygame.mixer.get_init() and pygame.mixer.get_busy()))
            yield

    busy = []
    sit(player())
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    assert (play().output, any(busy)) == ("", heard)


@pytest.mark.parametrize("hz", [131, 440, 2093])
def test_a_tone_is_in_tune(hz):
    wave = speaker.square_wave(hz)
    cycles = sum(wave[n - 1] < wave[n] for n in range(len(wave)))
    assert cycles * 44_100 / len(wave) == pytest.approx(hz, rel=0.001)


def test_the_speaker_obeys_the_level(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounding = speaker.Speaker()
    for level in (1, 0.25):
        sounding.sound(440, level)
        assert pygame.mixer.Channel(0).get_sound().get_volume() == level
    pygame.mixer.quit()


def test_choices_are_remembered(sit, user_folder, tmp_path):
    sit(wait(0))
    play("--rules", "classic", "--mode", "sprint", "--level", 7)
    sit(itertools.chain(start_game(), wait(60)))
    play("--save-replay", tmp_path / "r.json")
    game = replay_file.load(tmp_path / "r.json")
    assert (game.rules, game.mode, game.level) == ("classic", "sprint", 7)
    assert json.loads((user_folder / "saves/settings.json").read_text())["rules"] == "classic"


def test_with_no_game_an_old_replay_is_kept(sit, tmp_path):
    (tmp_path / "r.json").write_text("old")
    sit(wait(0))
    assert "no replay was saved" in play("--save-replay", tmp_path / "r.json").output
    assert (tmp_path / "r.json").read_text() == "old"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rules", "modem"], "modern"),
        (["--mode", "x"], "marathon"),
        (["--rules", "modern", "--level", 0], "level must be 1 to"),
        (["--board", "pica"], "pico"),
        (["--rules", "modern", "--save-replay", "no/such/folder/r.json"], "cannot save a replay"),
    ],
)
def test_a_bad_choice_gets_one_line_and_saves_nothing(user_folder, options, words):
    result = play(*options)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert words in result.output
    assert not user_folder.exists()


def test_choices_that_cannot_be_saved_are_not_silently_ignored(user_folder):
    user_folder.write_text("a file, and not a folder")
    result = play("--rules", "modern")
    assert result.exit_code == 1
    assert "BLOCFALL_HOME" in result.output


def test_with_no_display_it_says_so_and_plays_in_the_terminal(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    played = []
    monkeypatch.setattr("blocfall_tools.play.terminal.play", lambda s, *_: played.append(s.rules))
    assert "no display" in play("--rules", "calc").output
    assert play("--terminal").output == ""
    assert played == ["calc", "calc"]


def test_a_replay_moves_and_then_stays_on_its_last_picture(sit, user_folder):
    def watcher():
        for frames in (0, 30, 90):
            yield from wait(frames)
            pictures.append(window_pixels())

    pictures = []
    sit(watcher())
    window.show_replay(replay.Replay(steps=((10, 0), (1, LEFT), (5, 0))))
    assert pictures[0] != pictures[1] == pictures[2]
    assert not user_folder.exists()


def test_a_replay_is_paused_stepped_and_sped_up(sit, monkeypatch):
    def watcher():
        for keys in ([], ["space"], ["right", "right"], ["up", "up", "space"], ["down"] * 3):
            before = game.ticks
            tap(*keys)
            yield from wait(10)
            played.append(game.ticks - before)
        tap("escape")
        yield from wait(5)
        played.append("still open")

    played, recording = [], replay.Replay(steps=((600, 0),))
    game, player = recording.start()
    monkeypatch.setattr(replay.Replay, "start", lambda _: (game, player))
    sit(watcher())
    window.show_replay(recording)
    assert played == [10, 0, 2, 40, 5]


@pytest.mark.parametrize("paused", [False, True])
def test_f2_switches_to_colour_and_back_in_the_same_game(sit, tmp_path, paused):
    looks = []

    def look():
        yield from wait(20)
        surface = pygame.display.get_surface()
        pixels = pygame.image.tobytes(surface, "RGB")
        colours = {pixels[at : at + 3] for at in range(0, len(pixels), 3 * 7)}
        looks.append("colour" if bytes((24, 36, 106)) in colours else "lcd")

    def player():
        yield from start_game()
        for _ in range(3):
            yield from look()
            tap("space")
            yield from wait(5)
            for key in ["p"] * paused + ["f2"] + ["p"] * paused:
                tap(key)
                yield from wait(20)
            yield from wait(100)  # the count

    sit(player())
    play("--rules", "modern", "--save-replay", tmp_path / "game.json")
    game, keys = replay_file.load(tmp_path / "game.json").start()
    while not keys.finished:
        game.tick(keys.keys())
    assert looks == ["lcd", "colour", "lcd"]
    assert game.placed == 3
