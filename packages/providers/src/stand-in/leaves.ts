import { cached, memoized } from "@tfsim/core/cached.js";
import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { unknownNotNull } from "@tfsim/core/values/refine.js";
import { singular, templatesByName } from "../forms/by-name.js";
import type { CloudPlace } from "../forms/cloud-forms.js";
import { formsOf, placeOf } from "../forms/clouds.js";
import { Draws } from "../generic/draws.js";
import { plausible, subjectOf } from "../generic/plausible.js";
import { compileTemplate, type Sources } from "../generic/template.js";
import type { Leaves } from "./shape.js";

const REQUEST: Sources["request"] = { time: Date.UTC(2020, 0), settings: EMPTY_OBJECT };

/** Short and plain, since it often becomes the name of an object. */
const ANY_TEXT = "{letters:10}";

function templateFor(name: string, usage: Usage, type: string): string {
  if (/(^|_)(delimiter|separator)$/.test(name)) return "-";
  const fed = usage.allFeeds().flatMap(({ path }) =>
    path
      .filter((step) => step !== EACH)
      .slice(-1)
      .map(singular),
  );
  // A bare `id` is as often a name that the module composed as the id of an object.
  const names = name === "id" ? fed : [name, ...fed];
  return templatesByName(formsOf(type), { names, role: "computed", type })[0] ?? ANY_TEXT;
}

const textAt = cached((usage: Usage) =>
  memoized((name) => {
    const type = usage.allFeeds()[0]?.declaration.resource.type ?? "";
    const text = templateFor(name, usage, type);
    const template = compileTemplate(text);
    const place = (): CloudPlace => placeOf(type, EMPTY_OBJECT, EMPTY_OBJECT);
    return {
      isDrawn: text.includes("{"),
      draw: (draws: Draws) => template({ draws, request: REQUEST, place, attribute: () => "" }),
    };
  }),
);

/** `identity` is what invented text derives from. It gives nothing while that is unknown, and then so is the text. */
export function leavesFrom(identity: () => string | undefined): Leaves {
  return ({ usage, name, path }, kind) => {
    // A flag is on, so that what it steers is checked.
    if (kind === "bool") return !/disable/.test(name);
    if (kind === "number") return fromPlain(plausible(name, kind, subjectOf("data", "")));
    const { isDrawn, draw } = textAt(usage)(name);
    const salt = isDrawn ? identity() : "";
    return salt === undefined ? unknownNotNull("string") : draw(new Draws(0, 0, () => salt + path));
  };
}
