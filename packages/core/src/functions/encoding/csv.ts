import { remembering } from "../../cached.js";
import { csvParse } from "../../lazy-libraries.js";
import { list, object } from "../../values/build.js";
import { normalize, quote } from "../../values/strings.js";
import { objectType } from "../../values/type.js";
import type { Value } from "../../values/value.js";
import { callFailed } from "../call-error.js";
import { define, type FunctionDefinition } from "../definition.js";
import { aString } from "../parameters.js";
import { limitScanned } from "../size.js";

function readRecords(text: string): string[][] {
  limitScanned(text.length);
  const { parse, CsvError } = csvParse();
  try {
    return parse(text.replace(/\r(\n|$)/g, "\n"), {
      record_delimiter: "\n",
      skip_empty_lines: true,
    }).map((record) => record.map(normalize));
  } catch (error) {
    throw error instanceof CsvError ? callFailed(error.message) : error;
  }
}

const decodeCsv = remembering((text): Value => {
  const [names, ...records] = readRecords(text);
  if (!names) throw callFailed("there is no header line");
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw callFailed(`two columns are named ${quote(repeated)}`);
  const rows = records.map((record) => object(names.map((name, column) => [name, record[column] ?? ""] as const)));
  return list(rows, objectType(names.map((name) => [name, "string"] as const)));
});

export const csvdecode: FunctionDefinition = define({
  parameters: [aString("str")],
  returns: "dynamic",
  body: ([text]) => decodeCsv(text),
});
