/** Bytes in one file that a configuration is read from, or reads. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** Words, punctuation marks and lines of text in one file of native syntax; items and properties in one of JSON. */
export const MAX_FILE_TOKENS = 2_000_000;

/** Levels of blocks, brackets, template directives or chained operators within each other; also of a value. */
export const MAX_NESTING_DEPTH = 500;

/** Instances that one `count` or `for_each` makes, and that a whole configuration has. */
export const MAX_INSTANCES = 100_000;

/** Module calls within each other. */
export const MAX_MODULE_DEPTH = 64;

/** Elements in one computed collection. */
export const MAX_VALUE_ELEMENTS = 1_000_000;

/** Characters in one computed string. */
export const MAX_VALUE_CHARACTERS = 32 * 1024 * 1024;
