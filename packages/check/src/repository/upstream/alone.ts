import { ifUsable } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { isConfigurationFile } from "@tfsim/core/files/kinds.js";
import { STATE_READERS } from "../../findings/missing-outputs.js";
import type { CheckOptions } from "../../options.js";
import { survey } from "../survey/survey.js";
import { treeAround } from "../survey/tree.js";
import { withUpstreams } from "./reading.js";

/** Most modules read no state, and are spared a look at the rest of their repository. */
function mentionsState(directory: string): boolean {
  const files = diskFiles(directory);
  const texts = files
    .list(".")
    .filter(isConfigurationFile)
    .map((name) => new TextDecoder().decode(files.read(name)));
  return texts.some((text) => [...STATE_READERS.keys()].some((type) => text.includes(type)));
}

/** For a stack that is checked by itself: the options, with what it reads from other stacks in all its environments. */
export function withOwnUpstreams(directory: string, options: CheckOptions): CheckOptions {
  // A real state holds the real answers, and two versions must get the same.
  const tree = options.state === undefined && ifUsable(() => mentionsState(directory) && treeAround(directory));
  if (!tree) return options;
  const [first, ...others] = survey(tree, options).find((it) => it.directory === tree.start)?.deployments ?? [];
  const upstreams = (first?.upstreams ?? []).flatMap((upstream) => {
    const { address, directory } = upstream;
    const isAlways = others.every((it) =>
      it.upstreams.some((own) => own.address === address && own.directory === directory),
    );
    const hasValues = others.length === 0 && options.from === undefined;
    return isAlways ? { ...upstream, environment: hasValues ? upstream.environment : undefined } : [];
  });
  return withUpstreams(options, { top: tree.top, directory: tree.start }, upstreams);
}
