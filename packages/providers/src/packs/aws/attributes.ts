export { blocksAt, itemsAt, textAt, textsAt } from "../../forms/attributes.js";
