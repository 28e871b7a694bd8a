// Errors that authors raise on purpose, each beside a mistake of the same form.

import { expect, test } from "vitest";
import { bugsIn, checkText, variable } from "./lab.js";

const data = (name, argument) => `resource "terraform_data" "${name}" {\n ${argument}\n}\n`;
const FLAG = variable("internal", "bool", "false");
const severitiesIn = async (text) => bugsIn(await checkText(FLAG + text)).map(({ severity }) => severity);

test.each([
  ['input = var.internal ? tobool("Name a subnet.") : true', 'input = var.internal ? tobool(upper("yes")) : true'],
  ['input = var.internal ? file("ERROR: name a subnet") : null', 'input = var.internal ? file("polcy.json") : null'],
  ['input = var.internal ? tonumber("Name a subnet.") : 0', 'input = var.internal ? tonumber("ten") : 0'],
  ['count = var.internal ? "Name a subnet." : 1', 'count = var.internal ? "one" : 1'],
  [
    'input = regex("^Name a subnet$", var.internal ? "" : "Name a subnet")',
    'input = regex("^subnet$", var.internal ? "" : "subnet")',
  ],
])("%s declines the inputs", async (refusal, mistake) => {
  expect(await severitiesIn(data("a", refusal))).toEqual([]);
  expect(await severitiesIn(data("a", mistake))).toEqual(["error"]);
});

test("what else fails on inputs that are declined so is no finding", async () => {
  const crash = data("a", "count = var.internal ? 0 : 1") + data("b", "input = terraform_data.a[0].id");
  expect(await severitiesIn(crash)).toEqual(["error"]);
  expect(await severitiesIn(crash + data("c", 'input = var.internal ? tobool("Not yet.") : true'))).toEqual([]);
});
