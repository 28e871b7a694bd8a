import { run, scopeOf } from "../expression-scope.js";

/** What `tfsim eval --json` would print. */
export const answer = (expression, host = {}, locals = {}) =>
  JSON.parse(run(expression, scopeOf(locals, host)).answer());
