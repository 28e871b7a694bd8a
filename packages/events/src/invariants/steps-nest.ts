import type { Event, StepAction } from "../events.js";
import type { World } from "../world.js";

/** Every event lies in exactly one step, and agrees with it. It does not check that the last step ends. */
export class StepNesting {
  #action: StepAction | undefined;
  #raised = false;

  /** Says what is wrong, if anything. */
  check(event: Event, before: World, after: World): string | undefined {
    const action = this.#action;
    if (event.type === "unknown-aside") return undefined;
    if (event.type === "step-started") {
      this.#action = event.action;
      this.#raised = false;
      return action && `a step starts inside an unfinished ${action}`;
    }
    if (action === undefined) return `${event.type} lies outside any step`;
    if (event.type === "error-raised") this.#raised = true;
    if (event.type === "step-finished") {
      this.#action = undefined;
      if (event.ok && this.#raised) return "a step that raised an error ends as a success";
    }
    const readOnly = action === "plan" || action === "drift";
    return readOnly && after.state !== before.state ? `${event.type} changes the state in a ${action} step` : undefined;
  }
}
