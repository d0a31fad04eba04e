// Sixty ticks a second, whatever the screen's own rate.

const TICK_MS = 1000 / 60;
const MOST_TICKS = 4; // a longer stall is not made up for

// Calls `run` with the number of ticks that are due, whenever there are any, until it gives false.
export function everyTick(run) {
  let last;
  let owed = 0;

  function frame(now) {
    const passed = Math.min(last === undefined ? 1 : (now - last) / TICK_MS, MOST_TICKS);
    last = now;
    owed += passed;
    // On a 60 Hz screen, jitter must not turn one tick a frame into none and then two.
    const steady = Math.abs(passed - 1) < 0.2 && Math.abs(owed - 1) < 0.8;
    const ticks = steady ? 1 : Math.max(0, Math.round(owed));
    owed -= ticks;
    if (!ticks || run(ticks)) requestAnimationFrame(frame);
  }

  requestAnimationFrame(frame);
}
