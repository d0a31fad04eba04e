"""`python -m lab.soak`."""

import click

from blocfall_tools.errors import UserError, say
from blocfall_tools.sim.unixport.board import BOARD_HEAP_BYTES, SIZE_HERE
from lab.soak.run import soak


@click.command()
@click.option("--hours", type=click.FloatRange(0.1, 1000), default=10, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**30), default=1, show_default=True)
@click.option(
    "--heap",
    type=click.IntRange(50_000, 10_000_000),
    default=round(BOARD_HEAP_BYTES / SIZE_HERE),
    show_default=True,
    help="The board's heap in bytes.",
)
@click.option("--board", default="pico", show_default=True, help="A board's name, or its file.")
def main(hours: float, seed: int, heap: int, board: str) -> None:
    """Use every screen of the firmware for simulated hours, under real MicroPython."""
    seen = soak(hours, seed, round(heap * SIZE_HERE), board_name=board)
    if seen.failures:
        raise UserError("\n".join(seen.failures))
    say(
        f"Passed: {seen.simulated_s / 3600:.2f} simulated hours, "
        f"{seen.play_s / 3600:.2f} of them in play or the demo; {seen.games:,} games\n"
        f"Screens: {', '.join(f'{name} {count}' for name, count in sorted(seen.visits.items()))}\n"
        f"Display: {seen.wire_bytes:,} bytes and no fault; right at {seen.quiet_moments:,} quiet "
        f"moments, {seen.redrawn:,} of them against a fresh drawing\n"
        f"Largest free block: never under {min(seen.largest_free.values()):,} bytes\n"
        f"Power cuts: {seen.power_cuts}, and {seen.resumed} paused games came back; "
        f"soft restarts: {seen.restarts - seen.power_cuts}"
    )
    for name in seen.left_out:
        say(f"The {name} was left out, for want of room")
    live = max(seen.live_bytes.values(), key=len)
    say(
        f"Live heap: weighed {len(live)} times, {min(live):,} to {max(live):,} bytes, "
        f"and {live[-1]:,} at the last"
    )


main()
