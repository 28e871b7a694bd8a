import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";

export const GOOGLE_PACK: Pack = learnedPack("google");

/** The beta provider has all that the other has, and arguments and types of its own, which are inferred. */
export const GOOGLE_BETA_PACK: Pack = { ...GOOGLE_PACK, isGuide: true };
