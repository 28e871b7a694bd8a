import type { Mapping } from "@tfsim/core/values/value.js";
import { textAt } from "../forms/attributes.js";

/** The path of the file that a data source writes while it is read, and that functions can read after it. */
export const fileWrittenBy = (type: string, config: Mapping): string | undefined =>
  type === "archive_file" ? textAt(config, "output_path") : undefined;
