export { type Diagnostic, InputError, positionOf } from "./diagnostics.js";
export { fromPlain, type Json, toPlain } from "./values/json.js";
export type { Value } from "./values/value.js";
