import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";

export const AZURERM_PACK: Pack = learnedPack("azurerm");
