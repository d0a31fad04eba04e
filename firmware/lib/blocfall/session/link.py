"""The cable's protocol, which docs/code-tour.md describes. In play it allocates nothing.

Every message says all that the sender has to say, so the next one makes up for any that is lost.
The boards go through the phases of a game together: neither takes a step until it has heard that
the other has come as far.
"""

from micropython import const

from ..core import HIDDEN, STRIDE
from ._wire import END, LONGEST, START, checksum, gather, pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from ..core import Game, Rules

    class Port(Protocol):
        """The calls of a UART that the cable makes. None of them waits, or allocates."""

        def any(self) -> int: ...
        def readinto(self, buffer: bytearray, count: int) -> int | None: ...
        def write(self, buffer: bytearray, count: int) -> int | None: ...


PROTOCOL = 1

# These can end a link for good. Each has a message in assets/help.txt.
_TROUBLES = ("", "left", "restarted", "version", "lacks", "differs", "refused")
_LEFT = const(1)
_RESTARTED = const(2)
_OTHER_VERSION = const(3)
_LACKS = const(4)
_DIFFERS = const(5)
_REFUSED = const(6)

# The phases of a game. A stage counts them on from game to game.
_OFFERED = const(0)
_AGREED = const(1)
_PLAYING = const(2)
_ENDED = const(3)  # The game stands still, and all its attacks are acknowledged.
_SETTLED = const(4)
_PHASES = const(5)
_STAGES = const(125)

# Places in a message. Numbers are seven bits to a byte, low bits first.
_VERSION = const(1)
_NUMBER = const(2)
_STAGE = const(3)
_TROUBLE = const(4)
_UNHEARD = const(5)
_FROM = const(6)
_TO = const(9)
_BODY = const(12)
# The body is an offer, until play begins. Of two offers, the greater as bytes is taken.
_SEED = const(13)
_LEVEL = const(17)
_FINGERPRINT = const(18)
_NAME = const(22)
# From then on it is the game.
_LASTED = const(12)
_PAUSES = const(16)
_ATTACK = const(17)
_ROWS = const(18)
_TAKEN = const(19)
_PIECE = const(20)
_WELL = const(23)
_CHECK_BYTES = const(4)

# These are times, in frames.
_SEND_EVERY = const(4)
_STALE = const(2)  # The first reads find what came before the link was made.
_LISTEN = const(14)  # It listens before its first offer, to learn who pressed first.
_SILENCE = const(36)
_AFTER_SILENCE = const(20)  # It waits after a silence, so that the other board hears of it too.
_GOODBYE = const(40)
_MOST_AHEAD = const(30)

_LETTERS = bytearray(b"\0LJIOZST########")
_NIBBLES = bytearray(32)
for _nibble in range(9):
    _NIBBLES[_LETTERS[_nibble] & 31] = _nibble


def fingerprint(rules: "Rules") -> int:
    """A number that is the same on every machine for rule sets that play alike.

    It must never change. Nor may the one in `saves/added_rules.py`, which names scores.
    """
    fields = sorted(name for name in dir(type(rules)) if name[0] != "_" and name != "about")
    if rules.engine == "common":  # Earlier releases have no such field, and must still agree.
        fields.remove("engine")
    text = bytearray(repr([getattr(rules, name) for name in fields]).encode())
    return checksum(text, 0, len(text))


def _put(message: bytearray, at: int, count: int, value: int) -> None:
    for place in range(count):
        message[at + place] = value >> 7 * place & 127


def _get(message: bytearray, at: int, count: int) -> int:
    value = 0
    for place in range(count):
        value |= (message[at + place] & 127) << 7 * place
    return value


class Link:
    """One connection between two boards. Call `tick` in every frame.

    For each game: `offer`; when there are `terms`, make the game and `begin`; tick it in each frame
    in which `may_play`; and wait for the `verdict`. After any `trouble`, make a new link.

    `find` gives this board's rule set of a name, if it has one. `moment` is a fast clock's reading.
    """

    def __init__(self, port: "Port", find: "Callable[[str], Rules | None]", moment: int) -> None:
        self.terms: tuple[Rules, int, int] | None = None  # Both play these rules, level and seed.
        self.verdict: int | None = None  # It is 1 for a win, -1 for a loss and 0 for a draw.
        self.trouble = ""
        self.received = 0  # This many rows have come in this game.
        self.rules_name = ""  # It is from the offer that was taken, or refused.
        self.may_play = self.paused = self.broken = False
        self.invited = False  # The other player is waiting for this one.
        self.echoed = False  # The other board has this one's id, so it may be this one.
        self.cells = bytearray()  # The other well with its piece is laid out as the core's is.
        self.fresh = False  # The cells have been heard again. Their reader clears this.
        self._port, self._find = port, find
        self._id = moment % 0x1FFFFF + 1
        self._game: Game | None = None
        self._offer = self._their_offer = b""
        self._chunk, self._in, self._out = bytearray(256), bytearray(LONGEST), bytearray(LONGEST)
        self._attacks = bytearray(128)  # It has the rows of each attack, by its number.
        self._made = self._acknowledged = self._taken = self._counted = 0
        self._frames = self._quiet = self._shaky = self._number = self._pauses = self._lasted = 0
        self._their_number = self._their_lasted = self._their_deaf = self._their_id = 0
        self._stage = self._their_stage = _SETTLED
        self._met = False  # A game has begun, so no other board will do.
        self._last_frame = -1

    def offer(self, rules: "Rules", level: int, seed: int) -> None:
        """The player is ready for the next game. There is no going back, but to `leave`."""
        name = rules.name.encode()[:100]
        offer = bytearray(_NAME)
        _put(offer, _SEED, 4, seed)
        _put(offer, _FINGERPRINT, 4, fingerprint(rules))
        offer[_LEVEL] = level
        self._offer = bytes(offer[_SEED:]) + name
        self._rules, self.rules_name = rules, rules.name
        self.terms = self.verdict = self._game = None

    def begin(self, game: "Game") -> None:
        self._game = game
        self._counted = self.received = 0
        self.cells = bytearray(len(game.state.well.cells))

    def pause(self, paused: bool) -> None:
        """Either player may pause both boards, and either may resume."""
        if paused != self.paused:
            self._pauses = self._pauses + 1 & 127
            self.paused, self.may_play = paused, False

    def leave(self) -> None:
        self._fail(_LEFT)
        self._last_frame = self._frames + _GOODBYE

    def tick(self) -> bool:
        """Returns False once it has left, and has had time to say so."""
        self._frames += 1
        self._quiet += 1
        ahead = self._listen() and self._lasted > self._their_lasted + 2 * _MOST_AHEAD
        if self._quiet > _SILENCE:
            self._quiet, self._shaky = _SILENCE, _AFTER_SILENCE
        elif self._shaky:
            self._shaky -= 1
        self.broken = self._shaky + self._their_deaf > 0
        game, phase = self._game, self._stage % _PHASES
        if game and phase == _PLAYING:
            self._follow(game)
        if not self.trouble and (self._their_stage - self._stage) % _STAGES < 2:
            self._step(phase)
        # A board that is ahead drops a frame now and then, so that neither waits long at the end.
        self.may_play = not (ahead or self.paused or self.broken or self.trouble)
        if not self._frames % _SEND_EVERY:
            self._send()
        return self._frames != self._last_frame

    def _follow(self, game: "Game") -> None:
        if game.sent != self._counted:
            self._made = self._made + 1 & 127
            self._attacks[self._made] = game.sent - self._counted
            self._counted = game.sent
        # This is odd while the game is not lost. So the greater number wins, and two losses on
        # one tick are equal.
        self._lasted = game.ticks * 2 + (game.won or not game.over)
        if self._their_lasted and not self._their_lasted & 1 and self._lasted > self._their_lasted:
            game.win()

    def _step(self, phase: int) -> None:
        """Go on to the next phase, if all is ready here. The other board has come this far."""
        if phase == _SETTLED:
            if not self._offer or self.terms or self._frames < _LISTEN:
                return
            self._offer = bytes((not self.invited,)) + self._offer
            self._pauses = self._lasted = self._their_lasted = 0
            self.paused = False
        elif phase == _OFFERED:
            if not self._agree(max(self._offer, self._their_offer)):
                return
        elif phase == _AGREED:
            self.terms, self._met = self._agreed, True
        elif phase == _PLAYING:
            if not (self._game and self._game.over and self._made == self._acknowledged):
                return
        else:
            self.verdict = (self._lasted > self._their_lasted) - (self._lasted < self._their_lasted)
        self._stage = (self._stage + 1) % _STAGES

    def _agree(self, taken: bytes) -> bool:
        offer = bytearray(_BODY) + taken + bytes(_NAME)
        name = taken[_NAME - _BODY :]
        try:
            self.rules_name = str(name, "utf-8")
        except UnicodeError:
            self.rules_name = "?"
        rules = self._rules if taken == self._offer else self._find(self.rules_name)
        level = offer[_LEVEL]
        if not rules:
            self._fail(_LACKS)
        elif fingerprint(rules) != _get(offer, _FINGERPRINT, 4) or not (
            rules.levels[0] <= level <= rules.levels[1]
        ):
            self._fail(_DIFFERS)
        else:
            self._agreed = rules, level, _get(offer, _SEED, 4)
        return not self.trouble

    def _fail(self, trouble: int) -> None:
        self.trouble = self.trouble or _TROUBLES[trouble]

    def _send(self) -> None:
        out, game, end = self._out, self._game, _BODY
        out[0], out[_VERSION], out[_STAGE] = START, PROTOCOL, self._stage
        out[_NUMBER] = self._number = self._number + 1 & 127
        out[_TROUBLE], out[_UNHEARD] = _TROUBLES.index(self.trouble), self._shaky
        _put(out, _FROM, 3, self._id)
        _put(out, _TO, 3, self._their_id)
        if self._stage % _PHASES < _PLAYING:
            for byte in self._offer:
                out[end] = byte
                end += 1
        else:
            _put(out, _LASTED, 4, self._lasted)
            # Send the oldest attack that is not acknowledged, or else the last one again.
            attack = self._acknowledged + (self._acknowledged != self._made) & 127
            out[_ATTACK], out[_ROWS], out[_TAKEN] = attack, self._attacks[attack], self._taken
            out[_PAUSES], out[_PIECE], end = self._pauses, 127, _WELL
            if game:
                piece, well = game.state.falling, game.state.well
                if piece.live:
                    out[_PIECE] = piece.kind * 4 + piece.turn
                    _put(out, _PIECE + 1, 2, (piece.y + HIDDEN + 4) * STRIDE + piece.x + 4)
                top = (max(well.top, -2) + HIDDEN) * STRIDE
                end = pack(out, end, well.cells, len(well.cells) - STRIDE, top, _NIBBLES)
        _put(out, end, _CHECK_BYTES, checksum(out, 1, end))
        out[end + _CHECK_BYTES] = END
        self._port.write(out, end + _CHECK_BYTES + 1)

    def _listen(self) -> bool:
        """Returns True if a message came."""
        chunk, message = self._chunk, self._in
        count = min(self._port.any(), len(chunk))  # To ask for more would make the read wait.
        count = (count and self._port.readinto(chunk, count)) or 0
        at = gather(message, chunk, 0, count) if count and self._frames > _STALE else 0
        while at:
            end, message[0] = message[0] - _CHECK_BYTES, 0
            if end > _VERSION and checksum(message, 1, end) == _get(message, end, _CHECK_BYTES):
                if message[_VERSION] != PROTOCOL:
                    self._fail(_OTHER_VERSION)
                elif end >= _BODY and not self.trouble:
                    self._hear(message, end)
            at = gather(message, chunk, at, count)
        return not self._quiet

    def _hear(self, message: bytearray, end: int) -> None:
        sender, stage, trouble = _get(message, _FROM, 3), message[_STAGE], message[_TROUBLE]
        to = _get(message, _TO, 3)
        known = sender == self._their_id
        if known:
            if self._quiet < _SILENCE and (message[_NUMBER] - self._their_number - 1) & 64:
                return  # This message has been heard already.
            # A board that restarts may have the same id again, but it has gone back to the start.
            known = (stage - self._their_stage) % _STAGES < 3
            known = known and (stage + 1 - self._stage) % _STAGES < 3
            if not known and to == self._id:
                return
        if not self._met and (not known or trouble == _LEFT):
            # Until the first game, any board will do that is free and is waiting for its first.
            self._their_id, self._their_stage, self.invited = 0, _SETTLED, False
            self._stage = min(self._stage, _PHASES + _OFFERED)
            if (to and to != self._id) or not _SETTLED <= stage <= self._stage + 1:
                return
            if trouble and (not to or trouble == _LEFT):
                return
            self._their_id, self.echoed, self._shaky = sender, sender == self._id, 0
        elif not known:
            self._fail(_RESTARTED)
            return
        self._quiet, self._their_number, self._their_deaf = 0, message[_NUMBER], message[_UNHEARD]
        if to and to != self._id:
            return
        self._their_stage = stage
        self.invited = stage % _PHASES == _OFFERED
        if stage % _PHASES < _PLAYING:
            if self._stage % _PHASES != _PLAYING:
                self._their_offer = bytes(message[_BODY:end])
        elif self._stage % _PHASES >= _PLAYING and end >= _WELL:
            self._hear_game(message, end)
        if trouble:
            if self._stage % _PHASES == _ENDED and stage % _PHASES >= _ENDED:
                self._step(_ENDED)  # Its last message still settles the game.
            self._fail(_REFUSED if trouble == _LACKS else trouble if trouble < _REFUSED else _LEFT)

    def _hear_game(self, message: bytearray, end: int) -> None:
        game = self._game
        if not game:
            return
        self._their_lasted = _get(message, _LASTED, 4)
        if not (message[_PAUSES] - self._pauses) & 64:
            self._pauses = message[_PAUSES] & 127
            self.paused = self._pauses & 1 == 1
        if message[_ATTACK] == self._taken + 1 & 127:
            self._taken = message[_ATTACK]
            game.receive(message[_ROWS])
            self.received += message[_ROWS]
        if self._acknowledged != self._made and message[_TAKEN] == self._acknowledged + 1 & 127:
            self._acknowledged = message[_TAKEN]
        cells, shapes, dealt = self.cells, game.state.shapes, message[_PIECE]
        unpack(message, _WELL, end, cells, len(cells) - STRIDE, _LETTERS)
        if dealt < len(shapes):
            box = _get(message, _PIECE + 1, 2) - 4 * STRIDE - 4
            for cell in shapes[dealt]:
                if 0 <= box + cell < len(cells):
                    cells[box + cell] = _LETTERS[1 + (dealt >> 2)]
        self.fresh = True
