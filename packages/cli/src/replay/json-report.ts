import { toPlain } from "@tfsim/core/values/json.js";
import { outputResults, StepSummariser } from "@tfsim/events/step-results.js";
import type { World } from "@tfsim/events/world.js";
import { type Extras, pairings, type Report } from "./report.js";

function worldJson(world: World): object {
  const objects = pairings(world).map(({ tracked, live, status, agreement }) => ({
    object: (tracked ?? live)?.object,
    type: (tracked ?? live)?.type,
    address: tracked?.address ?? null,
    status: status ?? null,
    agreement,
    state: tracked ? toPlain(tracked.value) : null,
    cloud: live ? toPlain(live.value) : null,
  }));
  const data = world.state.data.valueSeq().sortBy(({ address }) => address);
  return {
    objects,
    data: Object.fromEntries(data.map(({ address, value }) => [address, toPlain(value)])),
    outputs: outputResults(world.state),
  };
}

/** Nothing is printed before the end, so that a damaged log gives no half of a document. */
export function jsonReport(question: Extras): Report {
  const summariser = new StepSummariser();
  const steps: string[] = [];
  return {
    add({ event, world }) {
      const step = summariser.add(event, world);
      if (step) steps.push(JSON.stringify(step));
    },
    finish({ events, cutShort, broken = null, note = null, limits, world }, why) {
      const rest = {
        events,
        cutShort,
        broken,
        note,
        limits,
        why,
        world: question.world ? worldJson(world) : undefined,
      };
      process.stdout.write('{"steps":[');
      for (const [index, step] of steps.entries()) process.stdout.write(index === 0 ? step : `,${step}`);
      process.stdout.write(`],${JSON.stringify(rest).slice(1)}\n`);
    },
  };
}
