import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";

export const KUBERNETES_PACK: Pack = learnedPack("kubernetes");
