/** While the provider answers one type's question, the next are made ready. */
const TYPES_AT_ONCE = 8;

export async function inParallel<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: TYPES_AT_ONCE }, worker));
}
