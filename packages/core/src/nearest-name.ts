/** How many characters must be added, dropped or changed. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const next = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const changed = (row[column] as number) + Number(from[line] !== to[column]);
      next.push(Math.min(changed, (row[column + 1] as number) + 1, (next[column] as number) + 1));
    }
    row = next;
  }
  return row[to.length] as number;
}

const LONGEST_NAME = 300;

/** It differs by no more than two characters that changed places do, and in no digit, since names are often numbered. */
export function isSlipFor(written: string, name: string): boolean {
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  return written.length <= LONGEST_NAME && digitsOf(written) === digitsOf(name) && editDistance(written, name) <= 2;
}

/** ` Did you mean NAME?`, or nothing if no name is near enough to have been meant. */
export function nearestNameHint(written: string, names: Iterable<string>): string {
  if (written.length > LONGEST_NAME) return "";
  let [hint, least] = ["", Math.max(written.length / 2, 2)];
  for (const name of names) {
    const distance = Math.abs(name.length - written.length) < least ? editDistance(written, name) : least;
    if (distance < least) [hint, least] = [` Did you mean ${name}?`, distance];
  }
  return hint;
}
