"""The tunes as they are written, and as `Sound` plays them."""

import math
import wave

import pytest
from click.testing import CliRunner

from blocfall_tools import paths
from blocfall_tools.sim.virtual import VirtualBoard
from lab import tunes

LETTERS = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
SCALES = {"major": {0, 2, 4, 5, 7, 9, 11}, "minor": {0, 2, 3, 5, 7, 8, 10, 11}}


@pytest.fixture
def player():
    with VirtualBoard() as board:
        yield tunes.Player(board)


def semitone(name):
    return LETTERS[name[0]] + name.count("#") - name.count("b")


def score(name):
    """The rest of a tune's heading, and its bars of (MIDI note or None, steps)."""
    text = (paths.PACKAGE / "assets/tunes.txt").read_text()
    heading, *lines = text.split(f"\ntune {name} ")[1].split("\n\n")[0].splitlines()
    phrases = {}
    for phrase, *words in map(str.split, lines):
        phrases[phrase] = " ".join(phrases.get(word, word) for word in words)

    def note(word):
        pitch, _, steps = word.partition(":")
        return None if pitch == "." else semitone(pitch) + 12 * int(pitch[-1]) + 12, int(steps or 1)

    bars = phrases["play"].removesuffix("|").split("|")
    return heading.split(), [[note(word) for word in bar.split()] for bar in bars]


def midi(hz):
    """Its MIDI note, which it must be within a tenth of a semitone of; None for silence."""
    if not hz:
        return None
    exact = 69 + 12 * math.log2(hz / 440)
    assert exact == pytest.approx(round(exact), abs=0.1)
    return round(exact)


@pytest.mark.parametrize("name", tunes.TUNES)
def test_a_tune_has_whole_bars_keeps_to_its_key_and_ends_with_a_cadence(name):
    (_, steps_a_bar, key, scale), bars = score(name)
    assert {sum(steps for _, steps in bar) for bar in bars} == {int(steps_a_bar)}
    assert len(bars) % 4 == 0
    degrees = [(note - semitone(key)) % 12 for bar in bars for note, _ in bar if note]
    assert sum(degree in SCALES[scale] for degree in degrees) > 0.9 * len(degrees)
    assert degrees[-1] == 0 and degrees[-2] in (2, 7, 11)  # These make the dominant chord.


@pytest.mark.parametrize("name", tunes.TUNES)
def test_a_tune_is_played_as_written_and_only_the_title_does_not_loop(player, name):
    (ticks, *_), bars = score(name)
    written = []
    for note, steps in (each for bar in bars for each in bar):
        written += [note] * (steps * int(ticks) - 1) + [None]
    room = len(player.sound._music)
    heard = player.tune(name)
    assert [midi(hz) for hz in heard] == written
    assert len(player.sound._music) == room and max(heard) < 2400
    if name == "title":
        assert not any(player.listen(len(heard)))
    else:
        assert len(heard) >= 3600 and player.listen(len(heard)) == heard


def test_every_effect_ends_and_is_low_enough_for_an_esp32(player):
    heard = list(player.effects().values())
    for lines in (1, 2, 3, 4):
        player.sound.clear(lines, 99)
        heard.append(player.listen(60))
    assert all(0 < max(tones) < 2400 and tones[-1] == 0 for tones in heard)


def begin(player, seed, ticks):
    player.sound.hush()
    list(player.sound.prepare(seed, ticks))
    player.sound.start_music()


def test_with_all_the_seed_chooses_the_tune_and_a_new_game_starts_it_again(player):
    wanted = [player.tune(name)[:200] for name in "ABCC"]
    player.settings.tune = "all"
    for seed, opening in zip((30, 31, 32, 35), wanted, strict=True):
        begin(player, seed, 0)
        assert player.listen(200) == opening


def test_a_resumed_game_takes_up_its_tune(player):
    whole = player.tune("A")
    begin(player, 0, 0)
    player.sound.hurry(True)
    player.listen(12 + 49 * 8 + 1)  # The first step had begun at the usual pace.
    begin(player, 0, 12 + 49 * 8 + 1)
    assert player.listen(300) == whole[50 * 12 :][:300]
    list(player.sound.start_title())  # As after a restart, only the game's clock is left.
    begin(player, 0, len(whole) + 120)
    assert player.listen(300) == whole[120:420]


def test_nothing_plays_with_the_music_off_or_no_tune_prepared(player):
    player.sound.start_music()
    assert not any(player.listen(30))
    player.settings.music = False
    list(player.sound.start_title())
    assert not any(player.listen(30))


def test_a_rest_lasts_until_the_next_tick(player):
    list(player.sound.start_title())
    note = player.listen(1)
    player.sound.rest()
    assert player.hz == 0 and player.listen(1) == note != [0]


def test_the_lab_writes_a_wav_of_each(tmp_path):
    assert CliRunner().invoke(tunes.main, [str(tmp_path)]).exit_code == 0
    assert (tmp_path / "triple.wav").exists()
    with wave.open(str(tmp_path / "tune-B.wav")) as file:
        assert file.getnframes() / file.getframerate() == 64
