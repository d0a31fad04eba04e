"""The figures as text."""

from collections.abc import Iterator, Sequence

from blocfall_tools.bench.figures import Figures
from blocfall_tools.bench.measure import PICO_NS_AN_INSTRUCTION

_LEGEND = f"""\
Processor time is an estimate for a Pico, at {PICO_NS_AN_INSTRUCTION} ns for each instruction \
of MicroPython here.
In brackets is the floor for the same changed words. The baseline draws and sends every frame whole.
Live heap is that of this computer's MicroPython, whose objects are bigger than a board's."""
_TIMES = "   mean    p99  worst"
_COLUMNS = (
    ("processor ms, est.", _TIMES),
    ("wire bytes", "      mean a frame"),
    ("tap to first", "  ms, at worst"),
    ("to settled", "    ms, median"),
    ("allocated", "       bytes"),
    ("live", "     KB"),
)
_BOARD_COLUMNS = (("processor ms", _TIMES), ("ms with the wire", _TIMES), *_COLUMNS[-2:])
_SCREEN_COLUMNS = (
    ("processor", "  ms, in total"),
    ("frames and", "    wire, ms"),
    ("wire bytes", "             (floor)"),
    ("baseline", "  whole screen"),
    ("largest free block", "       KB (all free)"),
)
_KINDS_SHOWN = 4


def on_this_computer(results: Figures) -> Iterator[str]:
    if results["rule_sets"]:
        yield _LEGEND + "\n"
        yield from _board(results)
    if "colour" in results:
        yield from _board(results["colour"])
    yield from _core(results["core"])
    for what in results["skipped"]:
        yield f"Skipped: {what}."


def _board(results: Figures) -> Iterator[str]:
    yield f"On {results['board']}\n"
    for name, found in results["rule_sets"].items():
        yield from _headings(name, _COLUMNS)
        for title, game in found["games"].items():
            yield _row(title, game)
        yield _row("all but the bot", found["play"])
        yield _row("their baseline", found["play"]["baseline"])
        if found["kinds_of_frame"]:
            yield _costliest(found["kinds_of_frame"])
        yield ""
    yield from _screens(results["screens"])


def _screens(screens: Figures) -> Iterator[str]:
    if "out_of_memory" in screens:
        yield "Changes of screen: the firmware RAN OUT OF MEMORY on this chip's heap.\n"
        return
    yield from _headings("changes of screen", _SCREEN_COLUMNS)
    for title, change in screens["changes"].items():
        processor_ms = "-" if change["processor_ms"] is None else change["processor_ms"]
        wire = f"{change['wire_bytes']:,} ({change['floor_wire_bytes']:,})"
        yield (
            f"  {title:<19}{processor_ms:>14}{change['settled_ms']:12}{wire:>20}"
            f"{change['baseline_wire_bytes']:14,}{_free(change):>20}"
        )
    heaps = [*screens["changes"].values(), *filter(None, [screens["versus"]])]
    in_versus = _free(screens["versus"]) if screens["versus"] else "no room"
    yield f"  {'a match with the bot':<79}{in_versus:>20}"
    worst = min(heaps, key=lambda change: change["largest_free_bytes"])
    yield (
        f"  Worst free memory, est., of a {screens['heap_bytes'] / 1000:.0f} KB heap: "
        f"{_free(worst)} KB in one piece (and in all). The aim is 16 or more.\n"
    )


def _free(change: Figures) -> str:
    return f"{change['largest_free_bytes'] / 1000:.1f} ({change['free_bytes'] / 1000:.1f})"


def on_a_board(results: Figures) -> Iterator[str]:
    yield f"Measured on {results['board']}"
    for name, found in results["rule_sets"].items():
        yield ""
        yield from _headings(name, _BOARD_COLUMNS)
        for title, game in found["games"].items():
            yield (
                f"  {title:<19}{_times(game['processor_ms'])}{_times(game['frame_ms'])}"
                f"{game['allocated_bytes']:12,}{game['live_heap_bytes'] / 1024:7.1f}"
            )


def _headings(name: str, columns: Sequence[tuple[str, str]]) -> Iterator[str]:
    yield f"{name:<21}" + "".join(top.rjust(len(under)) for top, under in columns)
    yield " " * 21 + "".join(under for _, under in columns)


def _row(title: str, game: Figures) -> str:
    floor = game.get("floor", {})
    wire_bytes = _beside(game["wire_bytes"]["mean"], floor.get("wire_bytes", {}).get("mean"), 9)
    first, settled = (
        _beside(game[key], floor.get(key)) for key in ("first_pixel_worst_ms", "settled_median_ms")
    )
    live = f"{game['live_heap_bytes'] / 1024:7.1f}" if "live_heap_bytes" in game else ""
    times, allocated = _times(game["processor_ms"]), game["allocated_bytes"]
    return f"  {title:<19}{times}{wire_bytes}{first}{settled}{allocated:12,}{live}"


def _times(spread: Figures | None) -> str:
    keys = ("mean", "p99", "worst")
    return "".join(f"{spread[key]:7.2f}" if spread else "      -" for key in keys)


def _beside(figure: float | None, floor: float | None, width: int = 7) -> str:
    shown = "-" if figure is None else f"{figure:.1f}"
    return f"{shown:>{width}} {'' if floor is None else f'({floor:.1f})':<{width - 1}}"


def _costliest(kinds: Figures) -> str:
    worst = [f"{kind} {found['processor_ms']['worst']:.1f}" for kind, found in kinds.items()]
    return f"  Costliest frames, in ms: {', '.join(worst[:_KINDS_SHOWN])}"


def _core(core: Figures) -> Iterator[str]:
    short, long, rate = core["short"], core["long"], core["ticks_a_second"]
    yield f"The core alone on CPython, under {core['rules']}: {rate:,.0f} ticks a second"
    for game in (short, long):
        yield (
            f"  {game['ticks']:7,} ticks: {game['seconds'] * 1000:6.1f} ms, "
            f"{game['seconds'] / short['seconds']:4.1f} times the first; "
            f"{game['peak_bytes']:,} bytes more than a new game at the peak"
        )
