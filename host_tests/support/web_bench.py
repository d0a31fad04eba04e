"""Measures the web page in headless Chromium. Run it by hand: see docs/performance.md."""

import gzip
import statistics

from blocfall_tools.play.web import site
from support.browser import Tab, bot_replay, chromium, hosting

_WATCH = """window.keepsRealTime = true;
new MutationObserver(() => (window.titleMs ??= performance.now()))
  .observe(document, {subtree: true, attributeFilter: ["data-screen"]});"""


def processor_s(session, of="ThreadTime"):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == of)


def main():
    files, replay = site.build(), bot_replay(seed=7, pieces=100)
    plain, packed = (
        sum(len(how(file)) for file in files.values()) for how in (bytes, gzip.compress)
    )
    print(f"download: {plain // 1000} KB, or {packed // 1000} KB with gzip")
    with chromium() as browser, hosting(files) as address:
        for face in ("colour", "lcd"):
            link = f"#challenge=1&rules=modern&mode=marathon&seed={replay.seed}&beat=1"
            context = browser.new_context(service_workers="block")
            context.add_init_script(_WATCH)
            tab = Tab(context, address + link)
            loaded_ms = tab.page.evaluate("titleMs")
            session = context.new_cdp_session(tab.page)
            session.send("Performance.enable")
            loading_ms = 1000 * processor_s(session, "ProcessTime")
            tab.page.click(f"[data-face={face}]")
            tab.page.click("#accept")
            tab.until("play")
            before = processor_s(session)
            times = sorted(tab.replay(replay.steps))
            spent_ms = 1000 * (processor_s(session) - before) / len(times)
            print(
                f"{face}: title {loaded_ms:.0f} ms ({loading_ms:.0f} of processor time)"
                f"\n  {len(times)} frames: mean "
                f"{statistics.mean(times):.2f} ms ({spent_ms:.2f} of processor time), 95% within "
                f"{times[len(times) * 95 // 100]:.1f}, 99% {times[len(times) * 99 // 100]:.1f}, "
                f"longest {times[-1]:.1f}"
            )
            context.close()


if __name__ == "__main__":
    main()
