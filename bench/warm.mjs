// Prints the mean time of a scenario through the library, once the compiler has settled. Each run has a new seed.
import { loadScenario, runScenario } from "../dist/js/lib/index.js";

const WARM_UP_SECONDS = 4;
const MEASURED_SECONDS = 3;

const scenario = await loadScenario(process.argv[2]);
let seed = 0;

function runFor(seconds) {
  const [start, firstSeed] = [performance.now(), seed];
  let result;
  do {
    result = runScenario(scenario, { seed: ++seed });
    if (!result.steps.every(({ ok }) => ok)) throw new Error(`a step failed with seed ${seed}`);
  } while (performance.now() - start < seconds * 1000);
  return { seconds: (performance.now() - start) / 1000 / (seed - firstSeed), result };
}

runFor(WARM_UP_SECONDS);
console.log(JSON.stringify(runFor(MEASURED_SECONDS)));
