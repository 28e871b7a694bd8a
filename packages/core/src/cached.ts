/** Works out the result once for each object, and keeps it for as long as the object lives. */
export function cached<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** Works out the answer once for each name, and keeps them all. */
export function memoized<T>(compute: (name: string) => T): (name: string) => T {
  const answers = new Map<string, T>();
  return (name) => {
    const known = answers.get(name);
    if (known !== undefined || answers.has(name)) return known as T;
    const answer = compute(name);
    answers.set(name, answer);
    return answer;
  };
}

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
