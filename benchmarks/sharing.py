"""The size of shared pages, how fast their WebAssembly plays beside native code, and the longest pause of the page.

python benchmarks/sharing.py [GAME ...]
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import rulelang
from rulelang.share import write_page

PLAY_OUT = """async (games) => {
  const worker = modules["server.js"].startWorker("thinker");
  const play = (games) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data.plies);
    worker.postMessage({ playouts: { seed: 1, games, longest: 10000 } });
  });
  await play(games);
  const began = performance.now();
  return (await play(games)) / (performance.now() - began) * 1000;
}"""
WATCH_FRAMES = """() => new Promise((resolve) => {
  const began = performance.now();
  let [last, longest] = [began, 0];
  const look = (now) => {
    [last, longest] = [now, Math.max(longest, now - last)];
    now - began < 6000 ? requestAnimationFrame(look) : resolve(longest);
  };
  requestAnimationFrame(look);
})"""


def measure(browser, name, file):
    game = rulelang.load(name)
    began = time.perf_counter()
    file.write_text(write_page(game, "pt"), encoding="utf-8")
    seconds = time.perf_counter() - began
    native = rulelang.playouts(game.start(), seconds=1, seed=1)
    with browser.new_page(viewport={"width": 390, "height": 844}) as page:
        page.goto(file.as_uri())
        page.locator(".spot").first.wait_for(state="attached")
        share = page.evaluate(PLAY_OUT, max(native.games // 3, 1)) / (native.plies / native.seconds)
        for menu in range(len(game.players)):
            page.locator(f'select[name="seat-{menu}"]').select_option("hard")
        pause = page.evaluate(WATCH_FRAMES)
    print(f"| `{Path(name).stem}` | {file.stat().st_size / 1000:.0f} | {seconds:.0f} | {share:.2f} | {pause:.0f} |")


def main():
    print("| game | kB | seconds to make | random play, against native | longest frame, ms |\n|---|--:|--:|--:|--:|")
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or ["felli", "doushouqi", "suradama", "chess", "go", "backgammon"]:
            measure(browser, name, Path(folder, "page.html"))


if __name__ == "__main__":
    main()
