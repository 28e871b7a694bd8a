const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Whether a name can be written bare. */
export const isIdentifier = (name: string): boolean => IDENTIFIER.test(name);
