import { Invocation } from "@tfsim/cli/confirm/binary/invocation.js";
import { runOnBinary } from "@tfsim/cli/confirm/real-run.js";
import { rehearse } from "@tfsim/cli/confirm/rehearsal.js";
import { expect, vi } from "vitest";

/** What `show -json` prints of the plan that the last step of a scenario saves. */
export async function savedPlanOn(binary, scenario) {
  const invoke = Invocation.prototype.run;
  let shown: string | undefined;
  const spy = vi.spyOn(Invocation.prototype, "run").mockImplementation(async function (args, launch) {
    const ok = await invoke.call(this, args, launch);
    const saved = args.find((arg) => arg.startsWith("-out="))?.slice("-out=".length);
    if (!saved || !ok) return ok;
    const show = new Invocation();
    await invoke.call(show, ["show", "-json", saved], { ...launch, output: `${launch.output}.shown` });
    shown = show.stdout;
    return ok;
  });
  try {
    const steps = await runOnBinary(scenario, rehearse(scenario), { binary });
    expect(steps.at(-1).result.errors).toEqual([]);
    return shown;
  } finally {
    spy.mockRestore();
  }
}

const WORDS = { "delete,create": "replace", "create,delete": "replace-create-first" };

/** The actions of a saved plan, read with nothing of tfsim's. */
export function actionsInJson({ resource_changes: changes = [] }) {
  return changes
    .flatMap(({ address, deposed, previous_address: from, change: { actions } }) => {
      const subject = `${address}${deposed ? " (deposed)" : ""}`;
      const action = WORDS[actions.join()] ?? actions.join();
      return [...(from ? [`move ${subject}`] : []), ...(action === "no-op" ? [] : [`${action} ${subject}`])];
    })
    .sort();
}
