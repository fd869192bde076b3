// Measures the page's own work per frame in Chromium. An argument names a file for a picture of the last frame.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

import { launchChromium } from "../e2e/support/browser";

const UNITS = 5000;
/** The first frames fill the air with rounds, and let the browser compile. */
const WARM_UP_FRAMES = 120;
const MEASURED_FRAMES = 600;
const BUDGET_MS = 8;

interface Trace {
  readonly traceEvents: readonly { name: string; ts: number; tts: number }[];
}

function summary(milliseconds: readonly number[]): string {
  const times = [...milliseconds].sort((a, b) => a - b);
  const at = (share: number) => times[Math.ceil(share * times.length) - 1]!.toFixed(1);
  return `p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}

/** The processor time of the page's thread between each pair of time stamps, which other programs do not add to. */
function threadTimes(trace: Buffer): number[] {
  const { traceEvents } = JSON.parse(trace.toString()) as Trace;
  const stamps = traceEvents.filter(({ name }) => name === "TimeStamp").sort((a, b) => a.ts - b.ts);
  return stamps.flatMap((stamp, at) => (at % 2 === 1 ? (stamp.tts - stamps[at - 1]!.tts) / 1000 : []));
}

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("page.ts", import.meta.url))],
  bundle: true,
  target: "es2022",
  write: false,
});
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addScriptTag({ content: outputFiles[0]!.text });
  const wanted = { units: UNITS, frames: WARM_UP_FRAMES + MEASURED_FRAMES };
  await browser.startTracing(page, { categories: ["-*", "devtools.timeline"] });
  const result = await page.evaluate(({ units, frames }) => measure(units, frames), wanted);
  const onThread = threadTimes(await browser.stopTracing()).slice(WARM_UP_FRAMES);
  if (process.argv[2]) await page.screenshot({ path: process.argv[2] });

  const frames = result.frames.slice(WARM_UP_FRAMES);
  console.log(
    `Chromium ${browser.version()}: ${result.fewestInView} units in view, ${result.roundsInFlight} rounds`,
  );
  const withUpdate = onThread.filter((_, at) => frames[at]?.withUpdate);
  console.log(`The page's own work in each of ${frames.length} frames, against a budget of ${BUDGET_MS} ms:`);
  console.log(`  by the clock             ${summary(frames.map((frame) => frame.milliseconds))}`);
  console.log(`  processor time           ${summary(onThread)}`);
  console.log(`  of those with an update  ${summary(withUpdate)}`);
} finally {
  await browser.close();
}
