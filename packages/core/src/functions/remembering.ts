const MAX_ENTRIES = 4096;
const MAX_KEY_CHARACTERS = 4_000_000;

/** Keeps a pure function's recent answers, since a search evaluates the same calls in every run. */
export function remembering<T>(compute: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  let characters = 0;
  return (key) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    answer = compute(key);
    characters += key.length;
    if (answers.size >= MAX_ENTRIES || characters > MAX_KEY_CHARACTERS) {
      answers.clear();
      characters = key.length;
    }
    answers.set(key, answer);
    return answer;
  };
}
