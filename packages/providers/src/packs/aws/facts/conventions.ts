import type { WrittenFacts } from "../../../knowledge/written-facts.js";

export const conventions = (): WrittenFacts => ({
  families: [
    { types: "aws_*", scope: ["partition", "account"] },
    { types: "aws_*", has: ["region"], scope: ["partition", "account", "region"] },
  ],
});
