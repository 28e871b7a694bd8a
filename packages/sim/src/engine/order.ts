export interface Ordered<T> {
  /** Its position in the list that is being ordered. */
  readonly index: number;
  readonly needs: readonly T[];
}

export interface Scheduling<T> {
  /** Slow items wait for their turn. The others go as soon as they are ready. */
  isSlow(item: T): boolean;
  /** Which of this many waiting items goes next. */
  pick(waiting: number): number;
}

export type Ordering<T> = { readonly order: readonly T[] } | { readonly cycle: readonly T[] };

/** Puts each item after all that it needs, or names the members of one cycle. */
export function ordered<T extends Ordered<T>>(items: readonly T[], scheduling?: Scheduling<T>): Ordering<T> {
  const unmet = new Int32Array(items.length);
  const dependents: T[][] = items.map(() => []);
  const order: T[] = [];
  const waiting: T[] = [];
  const becomeReady = (item: T): void => void (scheduling?.isSlow(item) ? waiting : order).push(item);
  for (const item of items) {
    unmet[item.index] = item.needs.length;
    for (const need of item.needs) dependents[need.index]?.push(item);
    if (item.needs.length === 0) becomeReady(item);
  }
  for (let next = 0, taken = 0; next < order.length || taken < waiting.length; next++) {
    if (next === order.length) {
      const chosen = taken + (scheduling?.pick(waiting.length - taken) ?? 0);
      order.push(waiting[chosen] as T);
      waiting[chosen] = waiting[taken++] as T;
    }
    for (const dependent of dependents[(order[next] as T).index] as T[]) {
      if (--(unmet[dependent.index] as number) === 0) becomeReady(dependent);
    }
  }
  return order.length === items.length ? { order } : { cycle: cycleAmong(items, (item) => unmet[item.index] !== 0) };
}

function cycleAmong<T extends Ordered<T>>(items: readonly T[], isStuck: (item: T) => boolean): T[] {
  const path = new Set<T>();
  let item = items.find(isStuck) as T;
  for (; !path.has(item); item = item.needs.find(isStuck) as T) path.add(item);
  const steps = [...path];
  return steps.slice(steps.indexOf(item));
}

/** The roots and all that they need, directly or not. What `passes` declines is included, but not looked behind. */
export function withNeeds<T extends Ordered<T>>(roots: Iterable<T>, passes?: (item: T) => boolean): Set<T> {
  const found = new Set(roots);
  for (const item of found) {
    if (passes?.(item) !== false) for (const need of item.needs) found.add(need);
  }
  return found;
}

/** Visits each item whose needs all succeeded. Gives those that failed or were skipped. */
export function visitInOrder<T extends Ordered<T>>(order: readonly T[], visitor: (item: T) => boolean): ReadonlySet<T> {
  const failed = new Set<T>();
  for (const item of order) {
    const blocked = failed.size > 0 && item.needs.some((need) => failed.has(need));
    if (blocked || !visitor(item)) failed.add(item);
  }
  return failed;
}
