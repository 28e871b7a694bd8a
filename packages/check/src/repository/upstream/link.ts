// Which stack of the repository wrote the state that a data source reads.
import { join, posix } from "node:path";
import { cached } from "@tfsim/core/cached.js";
import { readInputs } from "@tfsim/core/config/inputs.js";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { Sites } from "@tfsim/core/flow/site.js";
import { STATE_READERS } from "../../findings/missing-outputs.js";
import type { Environment } from "../survey/environments.js";
import type { SurveyedFolder } from "../survey/survey.js";
import { ANY, placeReadBy, Spelling, type StatePlace, statePlaceOf } from "./state-place.js";

export interface Upstream {
  /** Of the data source, without keys. */
  readonly address: string;
  /** The stack that it reads, from the top of the repository. */
  readonly directory: string;
  /** Only the state's name suggests that stack, since its backend or the data source leaves a part open. */
  readonly isGuess: boolean;
  /** The environment of that stack, if it can be told. */
  readonly environment: Environment | undefined;
}

type Stack = SurveyedFolder & { readonly module: Module };

const PLAIN_WORDS = ["terraform", "tfstate", "state", "states", "tf", "env", "default"];

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];

/** Whether some text could stand for the open parts of `pattern` so that it is `text`. */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split(ANY);
  const last = rest.pop();
  if (last === undefined) return first === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.slice(at).endsWith(last);
}

const sharesStore = (read: StatePlace, kept: StatePlace): boolean =>
  read.backend === kept.backend && [...kept.store].every(([key, text]) => fits(read.store.get(key) ?? ANY, text));

/** The name holds that of the stack's folder, and beside it only its path and environments. */
function isNamedAfter(name: string, { directory, environments }: Stack, reader: Environment): boolean {
  const words = wordsIn(name);
  const own = wordsIn(posix.basename(directory));
  const usual = [...PLAIN_WORDS, ...wordsIn([directory, ...[reader, ...environments].map((it) => it.name)].join())];
  return own.length > 0 && own.every((word) => words.includes(word)) && words.every((word) => usual.includes(word));
}

function environmentRead({ environments }: Stack, name: string, reader: Environment): Environment | undefined {
  if (environments.length <= 1) return environments[0] ?? { name: "", varFiles: [] };
  const words = wordsIn(name);
  const named = environments.filter((it) => wordsIn(it.name).every((word) => words.includes(word)));
  return named.length === 1 ? named[0] : environments.find((it) => it.name === reader.name);
}

const readsState = (module: Module): boolean =>
  [...modulesOf(module)].some(({ resources }) => [...resources.values()].some(({ type }) => STATE_READERS.has(type)));

export function upstreamsOf(
  folders: readonly SurveyedFolder[],
  top: string,
): (reader: SurveyedFolder, environment: Environment) => Upstream[] {
  const stacks = folders.filter((folder): folder is Stack => folder.module !== undefined);
  const placeOf = cached(({ module, directory }: Stack) => statePlaceOf(module, directory, new Spelling(new Map())));

  const writerOf = (read: StatePlace, reader: SurveyedFolder, environment: Environment) => {
    const { name = ANY } = read;
    const near = stacks.filter((stack) => stack !== reader && sharesStore(read, placeOf(stack)));
    const exact = name.includes(ANY) ? [] : near.filter((stack) => fits(placeOf(stack).name ?? "", name));
    const isLikely = (stack: Stack): boolean => {
      const kept = placeOf(stack).name;
      return kept === undefined
        ? isNamedAfter(name, stack, environment)
        : fits(name, kept) && isNamedAfter(name, stack, environment);
    };
    const likely = exact.length > 0 ? exact : near.filter(isLikely);
    const beside = likely.filter(({ directory }) => posix.dirname(directory) === posix.dirname(reader.directory));
    const [stack, rival] = likely.length > 1 ? beside : likely;
    if (!stack || rival) return undefined;
    const isGuess = exact.length !== 1;
    return { directory: stack.directory, isGuess, environment: environmentRead(stack, name, environment) };
  };

  return (reader, environment) => {
    const { module, directory } = reader;
    if (!module || !readsState(module)) return [];
    const args = environment.varFiles.map((path) => ({ varFile: join(top, path) }));
    const inputs = ifUsable(() => readInputs(module, diskFiles(join(top, directory)), { args }, [])) ?? [];
    const spelling = new Spelling(new Map([...inputs].map(([name, { value }]) => [name, value])));
    return [...new Sites(module).declarations.values()].flatMap((declaration) => {
      if (!STATE_READERS.has(declaration.resource.type)) return [];
      const writer = writerOf(placeReadBy(declaration, directory, spelling), reader, environment);
      return writer ? { address: declaration.address, ...writer } : [];
    });
  };
}
