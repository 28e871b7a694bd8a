import picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

export const NO_COLORS: Colors = picocolors.createColors(false);

/** For standard output. By itself, picocolors would also colour a pipe or a file wherever `CI` is set. */
export const STDOUT_COLORS: Colors = process.stdout.isTTY ? picocolors : NO_COLORS;
