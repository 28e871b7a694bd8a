import { workerData } from "node:worker_threads";
import { setupOf } from "../load-setup.js";
import { Searcher } from "../search/searcher.js";
import type { Briefing } from "./pool.js";

const { directory, options }: Briefing = workerData;
const searcher = new Searcher(setupOf(directory, options), options.state);

export const search = (work: Parameters<Searcher["search"]>): ReturnType<Searcher["search"]> =>
  searcher.search(...work);
export const judge = (work: Parameters<Searcher["judge"]>): ReturnType<Searcher["judge"]> => searcher.judge(...work);
export default search;
