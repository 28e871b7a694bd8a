import type { Json } from "@tfsim/core/values/json.js";
import { type Mapping, Unknown } from "@tfsim/core/values/value.js";
import { timeText } from "../../generic/template.js";
import type { AttributeJson, ByName } from "../../knowledge/model.js";
import type { Pack, ResourceBehaviour } from "../../knowledge/pack.js";
import type { Refusal } from "../../provider.js";
import {
  alike,
  checkChoice,
  computed,
  deciding,
  defaulted,
  IN_STATE,
  invalid,
  isUnknownIn,
  numberIn,
  optional,
  packOf,
  plainObject,
  type Resource,
  STRING_MAP,
  setting,
  textIn,
} from "./define.js";

const PARTS = ["year", "month", "day", "hour", "minute", "second", "unix"];

const UNITS = ["years", "months", "days", "hours", "minutes", "seconds"];

const OFFSETS = UNITS.map((unit) => `offset_${unit}`);

const ROTATIONS = UNITS.slice(0, -1).map((unit) => `rotation_${unit}`);

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** A timestamp as its own zone's clock shows it, once the amounts in these attributes are added. */
function timeFrom(text: string, planned: Mapping, amounts: readonly string[]): ByName<Json> | undefined {
  const [, clock, zone] = RFC_3339.exec(text) ?? [];
  const date = new Date(`${clock}Z`);
  const [years = 0, months = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = UNITS.map((unit) =>
    numberIn(planned, amounts.find((name) => name.endsWith(unit)) ?? ""),
  );
  date.setUTCFullYear(date.getUTCFullYear() + years, date.getUTCMonth() + months, date.getUTCDate() + days);
  date.setUTCHours(date.getUTCHours() + hours, date.getUTCMinutes() + minutes, date.getUTCSeconds() + seconds);
  if (Number.isNaN(date.getTime())) return undefined;
  const rfc3339 = timeText(date.getTime()).replace("Z", zone ?? "Z");
  return {
    rfc3339,
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    unix: Date.parse(rfc3339) / 1000,
  };
}

const notATime = (name: string): Refusal => invalid(`${name} must be a timestamp in RFC 3339 format.`, name);

/** The object with `base` as given, and with `result` and the parts of the time that `amounts` lead to from it. */
function shifted(
  planned: Mapping,
  base: string,
  text: string,
  amounts: readonly string[],
  result: string,
): Mapping | Refusal {
  const { rfc3339, ...parts } = timeFrom(text, planned, amounts) ?? {};
  if (rfc3339 === undefined) return notATime(base);
  return setting(planned, { ...parts, [result]: rfc3339, [base]: text, id: text });
}

function undecided(planned: Mapping, result: string): Mapping {
  return setting(planned, {
    ...Object.fromEntries(PARTS.map((name) => [name, new Unknown("number")])),
    [result]: new Unknown("string"),
  });
}

function resource(
  attributes: ByName<AttributeJson>,
  forceNew: readonly string[],
  behaviour: ResourceBehaviour,
): Resource {
  return {
    model: {
      schema: { attributes: { ...attributes, id: computed(), triggers: optional(STRING_MAP) } },
      force_new: ["triggers", ...forceNew],
    },
    behaviour: { ...IN_STATE, ...behaviour },
  };
}

const PART_ATTRIBUTES = alike(PARTS, computed("number"));

const atMoment = (planned: Mapping, text: string): Mapping | Refusal =>
  shifted(planned, "rfc3339", text, [], "rfc3339");

const timeStatic = resource({ ...PART_ATTRIBUTES, rfc3339: defaulted() }, ["rfc3339"], {
  plan(planned) {
    const text = textIn(planned, "rfc3339");
    return text === undefined ? planned : atMoment(planned, text);
  },
  complete: (planned, { time }) => atMoment(planned, textIn(planned, "rfc3339") ?? timeText(time)),
  imported: (id) => (RFC_3339.test(id) ? plainObject({ rfc3339: id }) : notATime("The id to import")),
});

/** The attributes that an id to import gives: a timestamp, then a number for each name, with 0 for none. */
function importing(base: string, amounts: readonly string[]): (id: string) => Mapping | Refusal {
  return (id) => {
    const [text = "", ...numbers] = id.split(",");
    if (!RFC_3339.test(text) || numbers.length !== amounts.length) {
      return invalid(`The id to import must give ${[base, ...amounts].join(",")}.`);
    }
    return plainObject({
      [base]: text,
      ...Object.fromEntries(amounts.map((name, at) => [name, Number(numbers[at]) || null])),
    });
  };
}

const offsetFrom = (planned: Mapping, text: string): Mapping | Refusal =>
  shifted(planned, "base_rfc3339", text, OFFSETS, "rfc3339");

const timeOffset = resource(
  { ...PART_ATTRIBUTES, ...alike(OFFSETS, optional("number")), base_rfc3339: defaulted(), rfc3339: computed() },
  [],
  {
    plan(planned, { prior, config }) {
      const refusal = checkChoice(config, OFFSETS, OFFSETS.length);
      if (refusal || !prior) return refusal ?? planned;
      const text = textIn(planned, "base_rfc3339");
      if (text !== prior.get("base_rfc3339"))
        return setting(undecided(planned, "rfc3339"), { id: new Unknown("string") });
      const isOpen = text === undefined || OFFSETS.some((name) => isUnknownIn(planned, name));
      return isOpen ? undecided(planned, "rfc3339") : offsetFrom(planned, text);
    },
    complete: (planned, { time }) => offsetFrom(planned, textIn(planned, "base_rfc3339") ?? timeText(time)),
    imported: importing("base_rfc3339", OFFSETS),
  },
);

function rotatingFrom(planned: Mapping, text: string): Mapping | Refusal {
  // The provider does not add several periods up: the last by name wins.
  const period = ROTATIONS.toSorted().findLast((name) => numberIn(planned, name) !== undefined);
  if (period) return shifted(planned, "rfc3339", text, [period], "rotation_rfc3339");
  const deadline = textIn(planned, "rotation_rfc3339") ?? text;
  const { rfc3339, ...parts } = timeFrom(deadline, planned, []) ?? {};
  if (rfc3339 === undefined) return notATime("rotation_rfc3339");
  return setting(planned, { ...parts, rotation_rfc3339: deadline, rfc3339: text, id: text });
}

const timeRotating = resource(
  {
    ...PART_ATTRIBUTES,
    ...alike(ROTATIONS, optional("number")),
    ...alike(["rfc3339", "rotation_rfc3339"], defaulted()),
  },
  ["rfc3339"],
  {
    plan(planned, { prior, config }) {
      const refusal = checkChoice(config, [...ROTATIONS, "rotation_rfc3339"], ROTATIONS.length + 1);
      if (refusal) return refusal;
      if (ROTATIONS.some((name) => (numberIn(planned, name) ?? 1) < 1))
        return invalid("A rotation must be at least 1.");
      if (!prior) return planned;
      const text = textIn(planned, "rfc3339");
      const isOpen =
        text === undefined || [...ROTATIONS, "rotation_rfc3339"].some((name) => isUnknownIn(planned, name));
      return isOpen ? undecided(planned, "rotation_rfc3339") : rotatingFrom(planned, text);
    },
    complete: (planned, { time }) => rotatingFrom(planned, textIn(planned, "rfc3339") ?? timeText(time)),
    imported: importing("rfc3339", ROTATIONS),
  },
);

const DURATIONS = ["create_duration", "destroy_duration"];

/** Nothing waits. */
const timeSleep = resource(alike(DURATIONS, optional()), [], {
  plan(planned, { config }) {
    const wrong = DURATIONS.find((name) => !/^\d+(\.\d+)?(ms|s|m|h)$/.test(textIn(config, name) ?? "0s"));
    if (wrong) return invalid(`${wrong} must be a number followed by ms, s, m or h.`, wrong);
    return checkChoice(config, DURATIONS, DURATIONS.length) ?? planned;
  },
  complete: (planned, { time }) => deciding(planned, { id: timeText(time) }),
  imported(id) {
    const [create, destroy] = id.split(",");
    return plainObject({ create_duration: create || null, destroy_duration: destroy || null });
  },
});

export const timePack = (): Pack =>
  packOf({
    version: "0.14.0",
    resources: { time_offset: timeOffset, time_rotating: timeRotating, time_sleep: timeSleep, time_static: timeStatic },
  });
