import { quote, shortened } from "./strings.js";
import { Mapping, SENSITIVE, type Sequence, type Value } from "./value.js";

const BARE_KEY = /^[A-Za-z_][\w-]*$/;

/** However little room is left, a text keeps enough of its start to be recognised. */
const fitted = (text: string, room: number): string => (text.length > room ? shortened(text, Math.max(room, 8)) : text);

/** One harmless line of about `room` characters at most, in Terraform's notation, with nothing marked in it shown. */
export function display(value: Value, room = 80): string {
  if (typeof value === "string") return quote(fitted(value, room));
  if (typeof value === "boolean") return String(value);
  switch (value.kind) {
    case "number":
      return fitted(value.toString(), room);
    case "null":
      return "null";
    case "unknown":
      return "(known after apply)";
    case "marked":
      return value.marks & SENSITIVE ? "(sensitive value)" : "(ephemeral value)";
    default:
      return displayElements(value, room);
  }
}

function displayElements(value: Sequence | Mapping, room: number): string {
  const [keys, elements] = value instanceof Mapping ? [value.keys, value.values] : [undefined, value.items];
  const parts: string[] = [];
  let left = room - 4;
  for (const [position, element] of elements.entries()) {
    if (left <= 0) {
      parts.push("…");
      break;
    }
    const key = keys?.[position];
    const label = key === undefined ? "" : `${BARE_KEY.test(key) ? fitted(key, left) : display(key, left)} = `;
    const part = label + display(element, left - label.length);
    parts.push(part);
    left -= part.length + 2;
  }
  if (!keys) return `[${parts.join(", ")}]`;
  return parts.length === 0 ? "{}" : `{ ${parts.join(", ")} }`;
}
