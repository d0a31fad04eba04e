"""Plays seeded games over a bad cable: `python -m lab.cabletrial`."""

import os
import random
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from blocfall.core import CW, DOWN, LEFT, RIGHT, RULE_SETS, UP, Game, rule_set
from blocfall.core.bot import Bot
from blocfall_tools import paths
from blocfall_tools.errors import UserError, say
from blocfall_tools.sim.virtual import stdlib
from blocfall_tools.sim.virtual.cable import Cable, Faults, Plug
from blocfall_tools.sim.virtual.sandbox import Sandbox

FRAME_US = 1e6 / 60
_GAMES_A_MEETING = 4
_MOST_FRAMES = 60_000
_SECOND = 60


def firmware(name: str) -> Any:
    """A module of the firmware that needs `micropython`, and no hardware."""
    sandbox = Sandbox(paths.PACKAGE)
    sandbox.built_in.update(stdlib.plain_modules(), os=os)
    return sandbox.load("blocfall." + name)


class _Player:
    """Starts on rows that are ready to clear, and lets the bot play until it gives up."""

    def __init__(self, link: Any, chance: random.Random, gives_up: int) -> None:
        rules, level, seed = link.terms
        gap = chance.randrange(rules.width)
        field = ["#" * gap + "." + "#" * (rules.width - 1 - gap)] * min(8, rules.height - 6)
        self.game = game = Game(rules, seed, level, "II", field, "versus")
        self.sent: list[int] = []
        self.received: list[int] = []
        receive = game.receive

        def counted(rows: int) -> None:
            self.received.append(rows)
            receive(rows)

        game.receive = counted  # type: ignore[method-assign]
        self._bot, self._chance, self._gives_up = Bot(game), chance, gives_up
        link.begin(game)

    def tick(self) -> None:
        game = self.game
        if game.ticks < self._gives_up:
            keys = self._bot.keys()
        else:
            keys = DOWN * (game.ticks % 40 > 0) | self._chance.choice(
                (0, 0, 0, UP, CW, LEFT, RIGHT)
            )
        before = game.sent
        game.tick(keys)
        if game.sent > before:
            self.sent.append(game.sent - before)


class _Meeting:
    """Two links on one cable. One in five is of twins: the same clocks, presses and play."""

    def __init__(self, make_link: Callable[..., Any], seed: int, tally: Counter[str]) -> None:
        self._chance = chance = random.Random(seed)
        self._tally = tally
        self._frame = self._plug_at = 0
        self._twins = chance.random() < 0.2
        self._plugs = [Plug(lambda: self._frame * FRAME_US) for _ in range(2)]
        rates = (chance.choice((0, 1e-4, 1e-3, 5e-3)) for _ in range(3))
        faults = Faults(*rates, delay_us=chance.choice((0, 20_000, 200_000)))  # type: ignore[misc]
        self.cable = Cable(self._plugs[0], self._plugs[1], faults, seed)
        moments = self._for_each(lambda: chance.getrandbits(30))
        self._links = [
            make_link(plug, rule_set, moment)
            for plug, moment in zip(self._plugs, moments, strict=True)
        ]

    def play(self) -> None:
        """One game, from the presses of NEW to both verdicts. Raises UserError."""
        chance, links = self._chance, self._links
        presses = self._for_each(lambda: self._frame + chance.choice((1, 1, 2, 10, 90)))
        offers = self._for_each(
            lambda: (rule_set(chance.choice(RULE_SETS)), chance.getrandbits(28))
        )
        styles = self._for_each(lambda: (chance.getrandbits(30), chance.randrange(900)))
        players: dict[int, _Player] = {}
        terms, verdicts = {}, {}
        for _ in range(_MOST_FRAMES):
            self._next_frame()
            for side, link in enumerate(links):
                if not self._twins and chance.random() < 0.01:
                    continue  # no two clocks agree
                link.tick()
                self._require(not link.trouble, f"a board reports '{link.trouble}'")
                if presses[side] and self._frame >= presses[side]:
                    rules, seed = offers[side]
                    link.offer(rules, min(rules.levels[0] + 5, rules.levels[1]), seed)
                    presses[side] = 0
                elif presses[side] or not link.terms:
                    pass
                elif side not in players:
                    terms[side] = link.terms[0].name, *link.terms[1:]
                    players[side] = _Player(link, random.Random(styles[side][0]), styles[side][1])
                elif link.verdict is not None:
                    verdicts[side] = link.verdict
                elif chance.random() < (0.05 if link.paused else 0.0005):
                    self._tally["pauses"] += not link.paused
                    link.pause(not link.paused)
                elif link.may_play:
                    players[side].tick()
            if len(verdicts) == 2:
                break
        self._require(len(verdicts) == 2, "the game never ended")
        self._require(terms[0] == terms[1], f"the terms differ: {terms}")
        self._judge(players[0], players[1], verdicts[0], verdicts[1])

    def _judge(self, one: _Player, other: _Player, verdict: int, others: int) -> None:
        self._require(verdict == -others, f"the verdicts are {verdict} and {others}")
        for sender, receiver in ((one, other), (other, one)):
            self._require(sender.sent == receiver.received, f"{sender.sent} came as other rows")
            self._tally["attacks"] += len(sender.sent)
            self._tally["rows sent"] += sender.game.sent
            self._tally["rows received"] += sum(receiver.received)
        loser, winner = (other.game, one.game) if verdict > 0 else (one.game, other.game)
        outlasted = winner.ticks - loser.ticks + winner.won
        self._require(not loser.won and (outlasted > 0) == bool(verdict), "the wrong player won")
        self._tally["games"] += 1
        self._tally["draws"] += not verdict
        self._tally["games in which both topped out"] += not winner.won

    def _next_frame(self) -> None:
        chance = self._chance
        self._frame += 1
        if self._frame == self._plug_at:
            self.cable.plug()
        elif not self.cable.pulled and chance.random() < 0.002:
            self.cable.pull(chance.choice((None, None, *self._plugs)))
            self._plug_at = self._frame + chance.choice((3, 30, 40, 200, 700))
            self._pulled_at = self._frame
            self._tally["pulls"] += 1
        elif self.cable.pulled and self._frame == self._pulled_at + _SECOND:
            self._require(not any(link.may_play for link in self._links), "a pull went unnoticed")

    def _for_each(self, make: Callable[[], Any]) -> list[Any]:
        first = make()
        return [first, first if self._twins else make()]

    def _require(self, condition: bool, failure: str) -> None:
        if not condition:
            raise UserError(f"at frame {self._frame}, {failure}")


def trial(games: int, seed: int) -> Counter[str]:
    """What happened. Raises UserError if a row is lost or doubled, or two verdicts differ."""
    make_link = firmware("session.link").Link
    tally: Counter[str] = Counter()
    for number, played in enumerate(range(0, games, _GAMES_A_MEETING), seed):
        meeting = _Meeting(make_link, number, tally)
        try:
            for _ in range(min(_GAMES_A_MEETING, games - played)):
                meeting.play()
        except UserError as error:
            raise UserError(f"with --seed {number}, {error.message}") from error
        tally["damaged bytes"] += meeting.cable.damaged
    return tally


@click.command()
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(games: int, seed: int) -> None:
    """Check that every attack arrives once, and that both boards name the same winner."""
    tally = trial(games, seed)
    say("Passed: " + ", ".join(f"{count:,} {name}" for name, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
