/**
 * The same text, as the one copy that V8 keeps of each property name. A name cut from a file is a view of that file,
 * which every lookup would compare letter by letter.
 */
export function interned(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] as string;
}
