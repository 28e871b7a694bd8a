import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Move } from "../lifecycle/move.js";
import { eventsOf } from "../lifecycle/played-step.js";
import { about, breachesOf, type Property } from "../properties/property.js";
import type { Trial } from "../search/trial.js";
import { recoveryFrom } from "./crashes/recovery.js";
import { inManyOrders } from "./orders.js";
import { applySucceeds } from "./properties/apply-succeeds.js";
import { keepsData } from "./properties/keeps-data.js";
import { AS_SEARCHED, rollsBack } from "./properties/rehearsed.js";
import { renewedServices, staysAvailable } from "./properties/stays-available.js";
import type { Risk, Risks } from "./risks.js";
import type { Start } from "./start/start.js";
import { changesOf, lastOf, next, succeeded, varied } from "./steps.js";

const judged = (risks: Risks, properties: readonly Property[], { history }: Trial): Risk[] =>
  risks.add(breachesOf(properties, history), history);

/**
 * Judges an apply in many orders, and finds a way out of each failure. Gives the first order that succeeds, or else
 * the first. `judge` gives what is new.
 */
function tryOrders(from: Trial, apply: Move, judge: (trial: Trial) => Risk[]): Trial {
  let best: Trial | undefined;
  const failing: Risk[] = [];
  for (const trial of inManyOrders(from, apply)) {
    if (!best || (!succeeded(best) && succeeded(trial))) best = trial;
    const failures = judge(trial).filter(({ breach }) => breach.failure && !succeeded(trial));
    const recovery = failures.length > 0 ? recoveryFrom(trial) : undefined;
    for (const risk of failures) risk.recovery = recovery;
    failing.push(...failures);
  }
  if (succeeded(best as Trial)) {
    for (const { conditions } of failing) conditions.push("In other orders it succeeds, so it may pass a trial run.");
  }
  return best as Trial;
}

/** A create that fails holds back just what must wait for it, so this shows the worst order without a search for it. */
function delayCreates(risks: Risks, { trial }: Start, applied: Trial): void {
  for (const { old, fresh } of renewedServices(applied.history)) {
    const addresses = new Set(old.map(({ address }) => address));
    const isKnown = risks.all.some(
      (risk) => risk.breach.property === staysAvailable.name && [...addresses].some((it) => risk.addresses.has(it)),
    );
    if (isKnown) continue;
    const faults = fresh.map((address) => ({ address, on: "create" }) as const);
    const { history } = trial.after(varied(lastOf(applied).move, { faults }));
    const own = breachesOf([staysAvailable], history).filter(({ address = "" }) => addresses.has(address));
    for (const { conditions } of risks.add(own, history)) conditions.push("A create that is slow does the same.");
  }
}

/** Judges the change with no fault in it. Gives it in an order that succeeds, if there is one. */
export function rehearseChange(risks: Risks, start: Start): Trial {
  const applied = tryOrders(start.trial, start.change, (trial) => [
    ...judged(risks, [applySucceeds, keepsData, staysAvailable], trial),
    ...(succeeded(trial) ? judged(risks, [applySucceeds, ...AS_SEARCHED], next(trial, { do: "plan" })) : []),
  ]);
  judged(risks, AS_SEARCHED, applied);
  if (changesOf(applied).length > 0) delayCreates(risks, start, applied);
  return applied;
}

/** A revert may succeed while one of its operations takes an object from another, which only the next plan shows. */
function undoneBy(risks: Risks, applied: Trial, reverted: Trial): Risk[] {
  const hit = new Set(eventsOf([lastOf(reverted)], "cloud-reacted").map(({ event }) => event.address));
  if (!succeeded(reverted) || hit.size === 0) return [];
  const planned = next(reverted, { do: "plan" });
  const breaches = changesOf(planned)
    .filter(({ address }) => hit.has(address))
    .map(({ address, action }) => ({
      address,
      // The reader has the new version's files at hand.
      range: about(
        rollsBack,
        lastOf(applied),
        changesOf(applied).find(({ from }) => from === address)?.address ?? address,
      ).range,
      key: `${rollsBack.name} undoes ${withoutKeys(address)}`,
      property: rollsBack.name,
      severity: rollsBack.severity,
      summary: `Going back leaves ${withoutKeys(address)} ${action === "create" ? "missing" : "changed"}`,
      detail: `The revert succeeds, but another of its operations undoes ${address}, so it takes a second apply.`,
    }));
  return risks.add(breaches, planned.history);
}

export const rehearseRevert = (risks: Risks, applied: Trial, revert: Move): Trial =>
  tryOrders(applied, revert, (trial) => [...judged(risks, [rollsBack], trial), ...undoneBy(risks, applied, trial)]);
