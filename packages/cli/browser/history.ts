import type { View } from "./view.js";

/** The events of a lane on one side of a move, as far as that object stayed, and then those of where it came from or went. */
function trail(view: View, lane: number, move: number, direction: 1 | -1, found: Set<number>): void {
  const { moves } = view.data;
  const leavings = moves.filter(({ from }) => from === lane).map(({ position }) => position);
  const [after, until] =
    direction === 1
      ? [move, leavings.find((position) => position > move) ?? Number.POSITIVE_INFINITY]
      : [leavings.findLast((position) => position < move) ?? 0, move];
  const isWithin = (position: number): boolean => after < position && position <= until;
  for (const position of view.positions[lane]?.filter(isWithin) ?? []) found.add(position);
  for (const { position, from, to } of moves) {
    if (!isWithin(position) || (direction === 1 ? from : to) !== lane) continue;
    trail(view, direction === 1 ? to : from, position, direction, found);
  }
}

/** The positions of a lane's events, with those of its objects before they moved here and after they moved away. */
export function historyOf(view: View, lane: number): number[] {
  const found = new Set(view.positions[lane]);
  for (const { position, from, to } of view.data.moves) {
    if (to === lane) trail(view, from, position, -1, found);
    if (from === lane) trail(view, to, position, 1, found);
  }
  return [...found].filter((position) => view.data.events[position - 1]?.mark).sort((a, b) => a - b);
}
