// Prints the lifecycles a second of a check: over the whole process, and over the search after its first third, in
// which threads load and warm up.
import { check } from "../dist/js/lib/index.js";

const [directory, runs, workers] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const marks = [];
const onProgress = ({ phase, done }) => {
  if (phase === "searching" && done >= runs / 3) marks.push({ done, at: performance.now() / 1000 });
};
const { findings, stats } = await check(directory, { runs, workers, onProgress });
const [first, last] = [marks[0], marks.at(-1)];
const searching = (last.done - first.done) / (last.at - first.at);
console.log(JSON.stringify({ searching, "whole process": runs / process.uptime(), result: { findings, stats } }));
