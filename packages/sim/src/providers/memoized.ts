/** Gives the same answer to the same name, working it out once. */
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
