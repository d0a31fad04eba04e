"""The whole benchmark on this computer, as far as its tools allow."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from blocfall_tools.bench import core_alone, figures, games, measure
from blocfall_tools.bench.figures import Figures
from blocfall_tools.errors import UserError
from blocfall_tools.own.recipe import Recipe, name_in
from blocfall_tools.unixport import FirmwareStopped, find_micropython


def on_this_computer(
    recipes: Sequence[Recipe], progress: Callable[[], None], board: str = "pico"
) -> Figures:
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        measured = pool.map(lambda recipe: rule_set_figures(recipe, valgrind, board), recipes)
        for name, found in zip(map(name_in, recipes), measured, strict=True):
            results["rule_sets"][name] = found
            progress()
    return results


def rule_set_figures(recipe: Recipe, valgrind: str | None, board: str) -> Figures:
    name, plans = name_in(recipe), games.plans(recipe)
    try:
        played = measure.play(list(plans.values()), board)
        if valgrind:
            measure.count(played, valgrind, board)
    except FirmwareStopped as error:
        raise UserError(f"MicroPython stopped while playing {name}:\n{error}") from error
    counted = valgrind is not None
    by_hand = [game for game in played if not game.plan.demo]
    return {
        "games": {
            title: figures.of_games([game], counted)
            for title, game in zip(plans, played, strict=True)
        },
        "play": figures.of_games(by_hand, counted),
        "kinds_of_frame": figures.by_kind(by_hand) if counted else None,
    }
