// Prints the mean time of a scenario through the library, after some runs that are not counted. Each has a new seed.
import { loadScenario, runScenario } from "../dist/js/lib/index.js";

const [path, uncounted = 300, counted = 1000] = process.argv.slice(2);
const scenario = await loadScenario(path);
let seed = 0;

function meanOf(runs) {
  const start = performance.now();
  let result;
  for (let left = runs; left > 0; left--) {
    result = runScenario(scenario, { seed: ++seed });
    if (!result.steps.every(({ ok }) => ok)) throw new Error(`a step failed with seed ${seed}`);
  }
  return { seconds: (performance.now() - start) / 1000 / runs, result };
}

meanOf(Number(uncounted));
console.log(JSON.stringify(meanOf(Number(counted))));
