// The model of a folder: its own tfsim.json, laid over those of the folders above it.
import { dirname, join, relative, resolve } from "node:path";
import { isWithin, realPath, repositoryOf } from "@tfsim/core/files/disk.js";
import { exists, isModule } from "@tfsim/core/files/looks.js";
import type { Model } from "../model.js";
import { layeredModel, readModel } from "./read-model.js";

export const MODEL_FILE = "tfsim.json";

/** What is said of one stack, or of one module by its addresses, is not said of those below it. */
function handedDown(model: Model, folder: string): Model {
  const { environments: _environments, ...shared } = model;
  const { variables: _variables, answers: _answers, keep: _keep, available: _available, ...general } = shared;
  return isModule(folder) ? general : shared;
}

/** It reads as far up as the top of the repository, or `top` if that is higher. */
export function folderModel(directory: string, top?: string): Model {
  const home = realPath(resolve(directory));
  const repository = repositoryOf(home);
  const highest =
    top !== undefined && isWithin(realPath(resolve(top)), repository) ? realPath(resolve(top)) : repository;
  const layers: [written: Model, used: Model][] = [];
  for (let folder = home; ; folder = dirname(folder)) {
    const path = join(folder, MODEL_FILE);
    if (exists(path)) {
      const model = readModel(path, join(directory, relative(home, path)));
      layers.unshift([model, folder === home ? model : handedDown(model, folder)]);
    }
    if (folder === highest) return layeredModel(layers);
  }
}
