// Prints the lifecycles a second of a check, over the search after its first third, in which threads load and warm up.
import { pathToFileURL } from "node:url";

const [library, directory, ...counts] = process.argv.slice(2);
const [runs, workers] = counts.map(Number);
const { check } = await import(pathToFileURL(library));
const marks = [];
const onProgress = ({ phase, done }) => {
  if (phase === "searching" && done >= runs / 3) marks.push({ done, at: performance.now() / 1000 });
};
const { findings, stats } = await check(directory, { runs, workers, onProgress });
const [first, last] = [marks[0], marks.at(-1)];
const rate = (last.done - first.done) / (last.at - first.at);
console.log(JSON.stringify({ rate, seconds: process.uptime(), result: { findings, stats } }));
