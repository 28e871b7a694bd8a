// `tfsim/core`. Every name here, and every type that one reaches, is promised: see docs/contributing.md.
export { InputError, type LibraryDiagnostic as Diagnostic, positionOf } from "./diagnostics.js";
export type { DiagnosticCode } from "./labels.js";
export { type Json, toPlain } from "./values/json.js";
export { holdsSensitive } from "./values/marks.js";
export type { Mapping, Value } from "./values/value.js";
