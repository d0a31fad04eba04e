from pathlib import Path

import pytest

from blocfall_tools.config import keymap_file
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.errors import UserError

SAMPLE = Path(__file__).parents[1] / "data" / "keys-v1.ini"
HEAD = "[keys]\nversion = 1\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "keys.ini").write_text(text, encoding, newline="\r\n")
        return keymap_file.load(tmp_path / "keys.ini").keys

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_version_1_sample_opens(load, encoding):
    keys = load(SAMPLE.read_text(), encoding)
    assert (keys["hard_drop"], keys["hold"]) == (["w", "space"], ["l", "semicolon"])


def test_the_first_game_leaves_a_file_of_the_defaults_which_is_then_the_players(user_folder):
    keymap_file.players_keys()
    path = user_folder / "keys.ini"
    assert keymap_file.load(path).keys == Keymap().keys
    path.write_text(path.read_text().replace("turn_back = z", "turn_back = a"))
    assert keymap_file.players_keys().actions["a"] == "turn_back"


def test_it_may_be_written_loosely(load):
    keys = load(HEAD + 'Hard Drop: "W", Esc  # mine\n  hold = ; ,\nquit =')
    assert [keys[action] for action in ("hard_drop", "hold", "quit", "pause")] == [
        ["w", "escape"],
        ["semicolon", "comma"],
        [],
        ["p", "enter"],
    ]


@pytest.mark.parametrize(
    ("value", "keys"),
    [
        ("a,j", "a j"),
        ('"a","j",;', "a j semicolon"),
        ("a ; move left", "a"),
        ("a,j; mine; not yours", "a j"),
        ("a ; ; both of them", "a semicolon"),
        ("; ;the key beside L", "semicolon"),
        ("a ; j", "a semicolon j"),
        ('a ";"', "a semicolon"),
        ("a ,", "a comma"),
        ("a , j", "a j"),
    ],
)
def test_commas_and_semicolons_are_separators_comments_or_keys(load, value, keys):
    assert load(f"[keys]\nversion = 1 ; leave this\nleft = {value}")["left"] == keys.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no `version = 1`"),
        ("left = a", r"line 1 has no line \[keys\]"),
        ("[keys]\nversion = 2", "needs a newer Blocfall"),
        (HEAD + "left a", "line 3 is not `action = keys`"),
        (HEAD + "left = a\nleft = b", "line 4 sets left a second time"),
        (HEAD + "[pad]", r"\[pad\] is unknown"),
        (HEAD + "hodl = a", r"no action is called 'hodl' \(did you mean hold"),
        (HEAD + "hold = shfit", r"in hold, no key is called 'shfit' \(did you mean shift"),
        (HEAD + "hold = ; shfit", "no key is called 'shfit'"),
        (HEAD + "left = a;j", "no key is called 'a;j'"),
        (HEAD + "left = a\nhold = a", "the key a is given to both left and hold"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(load, text, words):
    with pytest.raises(UserError, match=f"keys.ini: .*{words}.*delete the file"):
        load(text)
