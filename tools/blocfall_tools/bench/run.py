"""The whole benchmark on this computer, as far as its tools allow."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from blocfall_tools.bench import core_alone, figures, games, measure, tour
from blocfall_tools.bench.figures import Figures
from blocfall_tools.config import boards
from blocfall_tools.config.recipe import Recipe, name_in
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport import FirmwareStopped, find_micropython

_COLOUR_BOARD, _COLOUR_RULES = "pico-lcd-1.3", "modern"


def on_this_computer(
    recipes: Sequence[Recipe],
    progress: Callable[[], None],
    board: str = "pico",
    colour: bool = False,
) -> Figures:
    """With `colour`, a colour board is measured too."""
    results: Figures = {"rule_sets": {}, "core": core_alone.measure(recipes[0]), "skipped": []}
    try:
        find_micropython()
    except UserError as error:
        results["skipped"].append(f"all but the core, because {error.message}")
        return results
    valgrind = shutil.which("valgrind")
    if valgrind is None:
        results["skipped"].append(
            "processor time, also within the taps' times, because there is no valgrind on PATH; "
            "install it from your Linux distribution"
        )
    results |= _of_a_board(board, recipes, valgrind, progress)
    if colour:
        results["colour"] = _of_a_board(_COLOUR_BOARD, [_COLOUR_RULES], valgrind, lambda: None)
    return results


def _of_a_board(
    board: str, recipes: Sequence[Recipe], valgrind: str | None, progress: Callable[[], None]
) -> Figures:
    results: Figures = {"board": board, "rule_sets": {}}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        screens = pool.submit(_screens, board, valgrind)
        measured = pool.map(lambda recipe: rule_set_figures(recipe, valgrind, board), recipes)
        for name, found in zip(map(name_in, recipes), measured, strict=True):
            results["rule_sets"][name] = found
            progress()
    return results | {"screens": screens.result()}


def _has_versus(board: str) -> bool:
    return not boards.load(board).settings.display.matrix


def _screens(board: str, valgrind: str | None) -> Figures:
    try:
        return tour.screens(board, valgrind, _has_versus(board))
    except FirmwareStopped as error:
        if "out of memory" in str(error):  # The report says so, and keeps the other figures.
            return {"out_of_memory": True}
        raise UserError(f"MicroPython stopped on its way through the screens:\n{error}") from error


def rule_set_figures(recipe: Recipe, valgrind: str | None, board: str) -> Figures:
    name, plans = name_in(recipe), games.plans(recipe)
    if _has_versus(board) and isinstance(recipe, str):  # the bot's rule set is found by name
        plans["versus, best bot"] = games.versus(recipe)
    try:
        played = measure.play(list(plans.values()), board)
        if valgrind:
            measure.count(played, valgrind, board)
    except FirmwareStopped as error:
        raise UserError(f"MicroPython stopped while playing {name}:\n{error}") from error
    counted = valgrind is not None
    by_hand = [game for game in played if not (game.plan.demo or "strength" in game.plan.settings)]
    titled = zip(plans, played, strict=True)
    return {
        "games": {title: figures.of_games([game], counted) for title, game in titled},
        "play": figures.of_games(by_hand, counted),
        "kinds_of_frame": figures.by_kind(by_hand) if counted else None,
    }
