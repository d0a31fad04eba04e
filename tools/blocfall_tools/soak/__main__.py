"""`python -m blocfall_tools.soak`."""

import click

from blocfall_tools.errors import UserError
from blocfall_tools.soak.run import soak
from blocfall_tools.unixport.board import BOARD_HEAP_BYTES


@click.command()
@click.option("--hours", type=click.FloatRange(0.1, 1000), default=10, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**30), default=1, show_default=True)
def main(hours: float, seed: int) -> None:
    """Use every screen of the firmware for simulated hours, under real MicroPython."""
    seen = soak(hours, seed)
    if seen.failures:
        raise UserError("\n".join(seen.failures))
    click.echo(
        f"Passed: {seen.simulated_s / 3600:.2f} simulated hours, "
        f"{seen.play_s / 3600:.2f} of them in play or the demo; {seen.games:,} games\n"
        f"Screens: {', '.join(f'{name} {count}' for name, count in sorted(seen.visits.items()))}\n"
        f"LCD: {seen.wire_bytes:,} bytes and no fault; right at {seen.quiet_moments:,} quiet "
        f"moments, {seen.redrawn:,} of them against a fresh drawing\n"
        f"Largest free block: never under {min(seen.largest_free.values()):,} bytes"
    )
    for upright, live in seen.live_bytes.items():
        click.echo(
            f"Live heap, {'upright' if upright else 'wide'}, of {BOARD_HEAP_BYTES:,}: weighed "
            f"{len(live)} times, {min(live):,} to {max(live):,} bytes, and {live[-1]:,} at the last"
        )


main()
