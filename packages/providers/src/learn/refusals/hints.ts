// Reads what a provider says against one value. Each reading is only a candidate.

/** Go quotes as JSON does, but for a few escapes. */
export function unquoted(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted);
  } catch {
    return undefined;
  }
}

const QUOTED = /"(?:[^"\\]|\\.)*"/g;

export interface Choices {
  readonly values: readonly string[];
  /** Only spaces part them, so that one with a space in it is misread. */
  readonly isBare: boolean;
}

export function choicesIn(words: string): Choices | undefined {
  const listed = /(?:to be one of|must be one of:?|Valid Values:) \[(.*?)\](?:, got|\s*$)/s.exec(words)?.[1];
  if (listed === undefined) return undefined;
  const quoted = listed.match(QUOTED)?.flatMap((text) => unquoted(text) ?? []);
  return { values: (quoted ?? listed.split(/,? /)).filter(Boolean), isBare: !quoted };
}

/** A number with a unit, as in `24h`, may be in another unit than the argument. */
export const numbersIn = (complaints: readonly string[]): number[] => [
  ...new Set(
    complaints.flatMap((words) => words.match(/(?<![\w.])-?\d+(\.\d+)?(?![\d.]*[hms](?:\d|\b))/g) ?? []).map(Number),
  ),
];

export const isAboutLength = (words: string): boolean =>
  !/only|letter|alphanumeric/.test(words) &&
  /length of \S+ to be|(string length|character count) must|(longer|shorter|greater|more|less|fewer) than \d+ char|must be between \d+ and \d+ characters( long| in length)?\W*$/.test(
    words,
  );
