"""The cable's protocol, between two links with no screens."""

import random
import subprocess

import pytest

from blocfall.core import DOWN, HIDDEN, RULE_SETS, STRIDE, UP, Game, Rules, rule_set
from blocfall_tools import paths
from blocfall_tools.sim.virtual.cable import Cable, Faults, Plug
from lab.cabletrial import FRAME_US, firmware, trial

link_module = firmware("session.link")
STANDARD, MODERN = rule_set("standard"), rule_set("modern")
NEARLY_FULL = ["#########."] * 20


def built_in(name):
    return rule_set(name) if name in RULE_SETS else None


class Pair:
    def __init__(self, moments=(1, 2), finds=(built_in, built_in), modules=(link_module,) * 2):
        self.frame = 0
        self.plugs = [Plug(lambda: self.frame * FRAME_US) for _ in moments]
        self.cable = Cable(self.plugs[0], self.plugs[-1])
        self.links = [
            module.Link(*each)
            for module, *each in zip(modules, self.plugs, finds, moments, strict=False)
        ]
        self.games = []

    def run(self, frames, keys=(0, 0)):
        for _ in range(frames):
            self.frame += 1
            for link in self.links:
                link.tick()
            for link, game, held in zip(self.links, self.games, keys, strict=False):
                if link.may_play and held is not None:
                    game.tick(held)

    def start(self, *arguments):
        for link in self.links:
            link.offer(MODERN, 1, 7)
        self.run(40)
        self.games = [Game("modern", mode="versus", **each) for each in arguments or ({}, {})]
        for link, game in zip(self.links, self.games, strict=False):
            link.begin(game)
        return self

    def each(self, name):
        return [getattr(link, name) for link in self.links]

    def terms(self):
        return [terms and (terms[0].name, *terms[1:]) for terms in self.each("terms")]


def test_games_on_a_bad_cable_lose_no_rows_and_agree():
    tally = trial(games=8, seed=1)
    assert tally["rows sent"] == tally["rows received"] > 0
    assert tally["games"] == 8
    assert tally["pulls"] and tally["damaged bytes"]


@pytest.mark.parametrize("first", [0, 1])
def test_whoever_presses_first_chooses_the_game(first):
    pair = Pair()
    pair.links[first].offer(STANDARD, 3, 5)
    pair.run(60)
    assert pair.terms() == [None, None]
    pair.links[1 - first].offer(MODERN, 9, 99999)
    pair.run(30)
    assert pair.terms() == [("standard", 3, 5)] * 2


def test_boards_with_one_id_and_clock_agree_when_both_press_at_once():
    pair = Pair(moments=(5, 5))
    pair.links[0].offer(STANDARD, 3, 5)
    pair.links[1].offer(MODERN, 3, 5)
    pair.run(40)
    assert pair.terms()[0] == pair.terms()[1] is not None


def test_a_looped_cable_gives_a_draw_and_is_noticed():
    pair = Pair(moments=(5,)).start({"field": NEARLY_FULL})
    pair.run(60, keys=(UP,))
    assert pair.each("verdict") == [0]
    assert pair.each("echoed") == [True]
    assert Pair().start().each("echoed") == [False, False]


@pytest.mark.parametrize(("waits", "verdicts"), [(4, [1, -1]), (5, [0, 0]), (6, [-1, 1])])
def test_of_two_losses_that_cross_the_earlier_tick_loses(waits, verdicts):
    pair = Pair().start({"field": NEARLY_FULL}, {"field": NEARLY_FULL})
    for game, ticks in zip(pair.games, (5, waits), strict=True):
        for keys in [0] * ticks + [UP]:
            game.tick(keys)
        assert game.over
    pair.run(30)
    assert pair.each("verdict") == verdicts


def test_a_board_that_is_behind_must_last_as_long_to_win():
    pair = Pair().start({"field": NEARLY_FULL}, {})
    pair.run(20, keys=(0, None))
    pair.run(30, keys=(UP, None))
    assert pair.games[0].over and pair.each("verdict") == [None, None]
    pair.run(50)
    assert pair.each("verdict") == [-1, 1]
    assert pair.games[1].won and pair.games[1].ticks == pair.games[0].ticks


def test_a_slow_board_holds_the_other_back():
    pair = Pair().start()
    for _ in range(200):
        pair.run(9)
        pair.run(1, keys=(0, None))
    assert pair.games[0].ticks - pair.games[1].ticks < 45


def test_attacks_in_flight_at_the_end_arrive_one_by_one():
    pair = Pair().start({"field": NEARLY_FULL}, {})
    received = []
    pair.games[1].receive = received.append
    pair.cable.pull()
    for rows in (4, 1, 2):
        pair.games[0].sent += rows
        pair.run(1)
    pair.run(100, keys=(UP, 0))
    assert pair.games[0].over and pair.each("verdict") == [None, None]
    pair.cable.plug()
    for _ in range(120):
        pair.run(1)
        assert received == [4, 1, 2] or pair.each("verdict") == [None, None]
    assert pair.each("verdict") == [-1, 1]


@pytest.mark.parametrize("deaf", [None, 0, 1])
def test_a_pulled_cable_or_one_broken_wire_stops_both_within_a_second(deaf):
    pair = Pair().start()
    pair.run(10)
    assert pair.each("may_play") == [True, True]
    pair.cable.pull(None if deaf is None else pair.plugs[deaf])
    pair.run(50)
    assert pair.each("broken") == [True, True] and pair.each("may_play") == [False, False]
    pair.cable.plug()
    pair.run(40)
    assert pair.each("may_play") == [True, True]


def test_either_player_pauses_both_and_either_resumes():
    pair = Pair().start()
    for side, paused in ((0, True), (1, False), (1, True), (1, False)) * 40:
        pair.links[side].pause(paused)
        pair.run(6)
        assert pair.each("paused") == [paused, paused]


def test_the_other_well_is_seen_with_its_piece():
    pair = Pair().start({"field": ["LJIOZST#..", "#.#.#.#.#."], "pieces": "T"}, {})
    pair.run(20, keys=(DOWN, 0))
    pair.run(6, keys=(None, None))
    expected = bytearray(pair.games[0].state.well.cells)
    for x, y in pair.games[0].piece()[1]:
        expected[(y + HIDDEN) * STRIDE + x] = ord("T")
    assert pair.links[1].cells == expected


@pytest.mark.parametrize("moment", [2, 777], ids=["the same id", "another id"])
def test_a_restart_is_noticed_and_the_two_can_meet_again(moment):
    pair = Pair().start()
    pair.links[1] = link_module.Link(pair.plugs[1], built_in, moment)
    pair.links[1].offer(MODERN, 1, 7)
    pair.games = []
    pair.run(90)
    assert pair.each("trouble") == ["restarted", ""] and not pair.links[1].terms
    pair.links[0] = link_module.Link(pair.plugs[0], built_in, 3)
    pair.links[0].offer(STANDARD, 1, 8)
    pair.run(60)
    assert pair.terms() == [("modern", 1, 7)] * 2


def test_leaving_a_game_tells_the_other_board():
    pair = Pair().start()
    pair.links[0].leave()
    pair.run(10)
    assert pair.links[1].trouble == "left"
    assert not all(pair.links[0].tick() for _ in range(60))


def test_backing_out_leaves_the_other_board_waiting():
    pair = Pair()
    pair.links[0].offer(STANDARD, 3, 5)
    pair.run(30)
    pair.links[0].leave()
    pair.run(10)
    pair.links[1].offer(MODERN, 1, 7)
    pair.run(60)
    assert (pair.links[1].trouble, pair.terms()) == ("", [None, None])


@pytest.mark.parametrize(
    ("theirs", "troubles"),
    [
        (None, ["refused", "lacks"]),
        (Rules("größe", like="modern", width=9), ["differs", "differs"]),
        (Rules("größe", like="modern", width=8, about="Other words"), ["", ""]),
    ],
)
def test_a_rule_set_must_be_on_both_boards_with_the_same_fields(theirs, troubles):
    pair = Pair(finds=(built_in, lambda name: theirs))
    pair.links[0].offer(Rules("größe", like="modern", width=8), 1, 5)
    pair.run(30)
    pair.links[1].offer(STANDARD, 0, 6)
    pair.run(30)
    assert pair.each("trouble") == troubles
    assert pair.each("rules_name") == ["größe"] * 2
    assert [bool(terms) for terms in pair.terms()] == [not any(troubles)] * 2


def test_another_version_is_named_on_both_boards():
    later = firmware("session.link")
    later.PROTOCOL = 2
    pair = Pair(modules=(link_module, later))
    pair.run(20)
    assert pair.each("trouble") == ["version", "version"]


def test_chatter_and_noise_between_messages_change_nothing():
    chance = random.Random(1)
    chatter = b"ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\n"
    pair = Pair().start()
    for _ in range(150):
        markers = bytes(chance.choices(b"\xfa\xf5\x00\x01\xff", k=250))
        pair.plugs[0].feed(chance.choice((chatter, chance.randbytes(300), markers)))
        pair.run(4)
        assert pair.links[0].may_play
    assert pair.games[0].incoming == 0


def test_nonsense_with_a_right_checksum_cannot_crash_it():
    chance, checksum = random.Random(2), firmware("session._wire").checksum
    for round_ in range(60):
        pair = Pair().start() if round_ & 1 else Pair()
        pair.links[0].offer(MODERN, 1, 7) if not pair.games else None
        carry, heard = pair.plugs[1].on_write, []

        def forge(message, carry=carry, heard=heard):
            body = bytearray(message[1:-5] + chance.randbytes(30))[: chance.randrange(1, 70)]
            for _ in range(3):
                body[chance.randrange(len(body))] = chance.randrange(0xF5)
            check = checksum(body, 0, len(body))
            heard.append(body)
            carry(b"\xfa" + body + bytes(check >> n & 127 for n in (0, 7, 14, 21)) + b"\xf5")

        pair.plugs[1].on_write = forge
        pair.links[1].offer(STANDARD, 0, 6) if not pair.games else None
        pair.run(60)
        assert heard and set(pair.links[0].cells) <= set(b"\0LJIOZST#")


def test_the_cable_does_the_damage_that_it_is_asked_to():
    for faults, change in ((Faults(drop=0.1), -1), (Faults(flip=0.1), 0), (Faults(repeat=0.1), 1)):
        pair, sent = Pair(), bytearray(range(100))
        pair.cable.faults = faults
        pair.plugs[0].write(sent, 100)
        pair.frame += 5
        got = bytearray(256)
        count = pair.plugs[1].readinto(got, 256)
        assert got[:count] != sent and (count > 100) - (count < 100) == change


ON_MICROPYTHON = """
import micropython
from blocfall.core import Game, rule_set
from blocfall.session.link import Link, fingerprint

class Port:
    def __init__(self):
        self.data, self.count, self.noise = bytearray(256), 0, 1
    def any(self):
        return self.count
    def readinto(self, buffer, count):
        for at in range(count):
            buffer[at] = self.data[at]
        self.count = 0
        return count
    def write(self, buffer, count):
        other = self.other
        for at in range(count + 20):
            self.noise = self.noise * 75 % 65537
            other.data[at] = buffer[at] if at < count else self.noise & 255
        other.count = count + 20

def play(frames):
    for frame in range(frames):
        for side in (0, 1):
            links[side].tick()
            if games and links[side].may_play:
                games[side].tick(8 * (frame % (30 + side) == 0))

one, other = Port(), Port()
one.other, other.other = other, one
links, games = [Link(one, rule_set, 1), Link(other, rule_set, 2)], []
for link in links:
    link.offer(rule_set("modern"), 1, 7)
play(40)
for link, rows in zip(links, (5, 0)):
    games.append(Game("modern", 7, 1, "I", ["###....###"] * rows + ["#########."], "versus"))
    link.begin(games[-1])
games[0].sent = 3
micropython.heap_lock()
play(1500)
micropython.heap_unlock()
print(fingerprint(rule_set("modern")), "#" in games[1].rows()[-4])
print(links[0].verdict + links[1].verdict)
"""


def test_on_micropython_play_allocates_nothing_and_fingerprints_are_the_same(micropython):
    done = subprocess.run(
        [micropython, "-c", ON_MICROPYTHON],
        env={"MICROPYPATH": str(paths.PACKAGE.parent)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout.split() == [str(link_module.fingerprint(MODERN)), "True", "0"], done.stdout
