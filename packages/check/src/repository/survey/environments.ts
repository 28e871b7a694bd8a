// Which tfvars files a stack is applied with, told from where they lie and what they set.
import { posix } from "node:path";
import { isBelow, stepsOf } from "./tree.js";

export interface Environment {
  /** Empty for the only one of a stack whose files name none. */
  readonly name: string;
  /** From the top of the repository. Later ones win. */
  readonly varFiles: readonly string[];
  readonly workspace?: string | undefined;
}

export interface VariableFile {
  readonly path: string;
  readonly sets: readonly string[];
}

export interface Taker {
  readonly directory: string;
  readonly variables: readonly string[];
  readonly isStack: boolean;
}

/** Words in a path that say what a file is, and not which environment it is for. */
const KIND =
  /^(?:terraform|tf|tfvars|json|auto|(?:tf[-_]?)?var(?:iable)?s?|values|inputs|params|parameters|settings|conf(?:ig(?:uration)?s?)?|env(?:ironment)?s?|workspaces|stages|common|shared|globals?|defaults?|base|all|secrets?)$/i;
const BACKEND_SETTINGS = /(?:^|[^a-z])backends?(?:[^a-z]|$)/i;
const AUTOMATIC = /^terraform\.tfvars(?:\.json)?$|\.auto\.tfvars(?:\.json)?$/;

/** The folders and the parts of the file's name, from where its path leaves that of the stack. */
function wordsOf(path: string, stack: string): string[] {
  const folders = stepsOf(posix.relative(stack, posix.dirname(path))).filter((step) => step !== "..");
  return [...folders, ...posix.basename(path).split(".")];
}

/** How well a path outside a folder names it: 0 unless it holds the folder's own name. */
function naming(path: string, folder: string): number {
  const [words, steps] = [wordsOf(path, folder), stepsOf(folder)];
  return words.includes(steps.at(-1) ?? "") ? steps.filter((step) => words.includes(step)).length : 0;
}

const declaredIn = ({ sets }: VariableFile, { variables }: Taker): number =>
  sets.filter((name) => variables.includes(name)).length;

/** An empty file still says that its environment exists. */
const couldTake = (taker: Taker, file: VariableFile): boolean => file.sets.length === 0 || declaredIn(file, taker) > 0;

/** The folders that a file is meant for: the one that it lies in, else those that it names, else the one that it lies below. */
function ownersOf(file: VariableFile, takers: readonly Taker[]): Taker[] {
  const { path } = file;
  const around = takers.findLast(({ directory }) => isBelow(directory, path));
  if (around && around.directory === posix.dirname(path)) return [around];
  const near = takers.filter(
    (taker) => isBelow(around?.isStack ? around.directory : ".", taker.directory) && taker !== around,
  );
  const scores = near.map((taker) => (couldTake(taker, file) ? naming(path, taker.directory) : 0));
  const named = near.filter((_, at) => scores[at] === Math.max(1, ...scores));
  if (named.some(({ isStack }) => isStack)) return named.filter(({ isStack }) => isStack);
  return named.length > 0 || !around ? named : [around];
}

const startsWith = (words: readonly string[], start: readonly string[]): boolean =>
  start.every((word, at) => words[at] === word);

/**
 * A file's words are its environment, and one with fewer words is a layer under those that go on from it:
 * `common.tfvars`, then `prod/common.tfvars`, then `prod/eu.tfvars`.
 */
function environmentsOf(taker: Taker, own: readonly VariableFile[], loose: readonly VariableFile[]): Environment[] {
  const { directory } = taker;
  const layerOf = ({ path }: VariableFile, isOwn: boolean) => {
    const ownSteps = isBelow(directory, path) ? [] : stepsOf(directory);
    return { path, isOwn, words: wordsOf(path, directory).filter((it) => !KIND.test(it) && !ownSteps.includes(it)) };
  };
  const isAutomatic = ({ path }: VariableFile): boolean =>
    posix.dirname(path) === directory && AUTOMATIC.test(posix.basename(path));
  const layers = [
    ...loose.map((file) => layerOf(file, false)),
    ...own.filter((file) => !isAutomatic(file)).map((file) => layerOf(file, true)),
  ].sort((a, b) => a.words.length - b.words.length);
  const leading = own.length > 0 ? layers.filter(({ isOwn }) => isOwn) : layers;
  const last = leading.filter(
    ({ words }) => !leading.some((other) => other.words.length > words.length && startsWith(other.words, words)),
  );
  return [...new Map(last.map(({ words }) => [words.join("/"), words]))].map(([name, words]) => ({
    name,
    varFiles: layers.filter((layer) => startsWith(words, layer.words)).map(({ path }) => path),
  }));
}

/** By folder, for each that has any tfvars file. `takers` are sorted. */
export function findEnvironments(takers: readonly Taker[], all: readonly VariableFile[]): Map<string, Environment[]> {
  const files = all.map((file) => ({ ...file, owners: ownersOf(file, takers) }));
  const found = takers.flatMap((taker): [string, Environment[]][] => {
    const isMostlyDeclared = (file: VariableFile): boolean => declaredIn(file, taker) * 2 > file.sets.length;
    const isAboutBackend = ({ path }: VariableFile): boolean =>
      wordsOf(path, taker.directory).some(
        (word) => word !== posix.basename(taker.directory) && BACKEND_SETTINGS.test(word),
      );
    const usable = files.filter((file) => !isAboutBackend(file) && couldTake(taker, file));
    const own = usable.filter(({ owners }) => owners.includes(taker));
    // One that is shared sets much that this stack does not take, so it counts only as a layer under another.
    const loose = usable.filter(
      (file) => file.owners.length === 0 && (own.length > 0 || (taker.isStack && isMostlyDeclared(file))),
    );
    if (own.length + loose.length === 0) return [];
    const environments = environmentsOf(taker, own, loose);
    return [[taker.directory, environments.length > 0 ? environments : [{ name: "", varFiles: [] }]]];
  });
  return new Map(found);
}
