const ASCII = /^[A-Za-z_][\w-]*$/;
/** Slow to compile, so tried only when the ASCII pattern is not enough. */
const UNICODE = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Whether a name can be written bare. */
export const isIdentifier = (name: string): boolean => ASCII.test(name) || UNICODE.test(name);
