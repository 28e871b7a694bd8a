import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";

export const HELM_PACK: Pack = learnedPack("helm");
