"""Frame times and heap from a connected board, which plays the same games."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from blocfall_tools.bench import figures, games
from blocfall_tools.bench.figures import Figures
from blocfall_tools.config.recipe import Recipe, name_in
from blocfall_tools.device import link
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport.plans import Plan
from blocfall_tools.sim.unixport.rig import games as starter

_SOURCES = (Path(starter.__file__), Path(__file__).with_name("onboard.py"))


def on_a_board(port: str, recipes: Sequence[Recipe], progress: Callable[[], None]) -> Figures:
    """Nothing on the board's flash is changed, and it starts the game again afterwards."""
    results: Figures = {"rule_sets": {}}
    names = list(map(name_in, recipes))
    for name, recipe in zip(names, recipes, strict=True):
        # Each rule set gets its own session, so that it starts with a clean heap.
        plans = games.plans(recipe)
        set_up = [source.read_text(encoding="utf-8") for source in _SOURCES] + ["bench = Bench()"]
        plays = [link.call("bench.play", _script(plan)) for plan in plans.values()]
        try:
            board, answers = link.session(port, set_up + plays, reset=name == names[-1])
        except link.BoardFailure as failure:
            raise UserError(
                f"the board cannot run the benchmark ({failure.exception}); run `blocfall flash`"
            ) from failure
        played = zip(plans.items(), answers[len(set_up) :], strict=True)
        results["board"] = str(board)
        if "NO ROOM" not in answers[-1]:
            with link.restart_if_refused(port):
                results["rule_sets"][name] = {
                    "games": {title: _figures(plan, answer) for (title, plan), answer in played}
                }
        progress()
    if not results["rule_sets"]:
        raise UserError(f"this board's display has no room for {names[0]}; leave out --rules")
    return results


def _script(plan: Plan) -> dict[str, object]:
    script = plan.script()
    return script | {"keys": bytes(script["keys"])}  # a list would take four times the heap


def _figures(plan: Plan, answer: link.Answer) -> Figures:
    facts = json.loads(answer[-1])
    if facts["outcome"] != plan.outcome:
        raise UserError(
            "the board did not play the game that it was given; run `blocfall flash`, "
            "and leave the stick alone while the benchmark runs"
        )
    lines = [line.split()[1:] for line in answer if line.startswith("TIMES")]
    times_ms = [int(us) / 1000 for line in lines for us in line]
    frames_ms, wire_ms = times_ms[::2], times_ms[1::2]
    return {
        "frames": len(frames_ms),
        "processor_ms": figures.spread([a - b for a, b in zip(frames_ms, wire_ms, strict=True)]),
        "frame_ms": figures.spread(frames_ms),
        "allocated_bytes": facts["allocated"],
        "live_heap_bytes": facts["live"],
    }
