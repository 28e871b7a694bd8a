import { homedir } from "node:os";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { describe, expect, it } from "vitest";
import { answer } from "./answer.js";

const files = memoryFiles({
  "site/index.html": "<p>",
  "site/.hidden": "",
  "site/css/a (1).css": "",
  "site/css/deep/b.css": "",
  "saved.txt": "\ufeffa\r\n",
  "logo.bin": Uint8Array.of(0xff, 0),
  "hosts.tftpl": "%{ for host in hosts ~}\n${upper(host)}\n%{ endfor ~}",
  "whole.tftpl": "${value}",
  "broken.tftpl": "fine\n${hosts[3]}",
  "outer.tftpl": '<${templatefile("whole.tftpl", { value = 1 })}>',
  "endless.tftpl": '${templatefile("endless.tftpl", {})}${templatefile("endless.tftpl", {})}',
});

describe("reading files", () => {
  it.each([
    ['fileset("site", "*")', [".hidden", "index.html"]],
    ['fileset("site", "**")', [".hidden", "css/a (1).css", "css/deep/b.css", "index.html"]],
    ['fileset("site", "**/*.css")', ["css/a (1).css", "css/deep/b.css"]],
    ['fileset("site/", "*/*(1).css")', ["css/a (1).css"]],
    ['fileset("site/css", "../*.html")', ["../index.html"]],
    ['fileset("/module/site", "css/deep/*")', ["css/deep/b.css"]],
    ['file("saved.txt")', "\ufeffa\r\n"],
    ['filebase64("logo.bin")', "/wA="],
    ['abspath("site/../a")', "/module/a"],
    ['pathexpand("~/a/")', `${homedir()}/a`],
  ])("%s", (expression, value) => expect(answer(expression, { files }).value).toEqual(value));

  it("refuses to take bytes for text", () => {
    expect(answer('file("logo.bin")', { files }).detail).toContain("not UTF-8");
  });
});

describe("templatefile", () => {
  it("renders directives and calls", () => {
    expect(answer('templatefile("hosts.tftpl", { hosts = ["a", "b"] })', { files }).value).toBe("A\nB\n");
  });

  it("keeps the type of a lone interpolation", () => {
    expect(answer('templatefile("whole.tftpl", { value = [1] })', { files }).value).toEqual([1]);
  });

  it("names the template's line in an error", () => {
    expect(answer('templatefile("broken.tftpl", { hosts = [] })', { files }).detail).toContain("broken.tftpl:2");
  });

  it("nests on OpenTofu only", () => {
    expect(answer('templatefile("outer.tftpl", {})', { files }).error).toBe("Error in function call");
    expect(answer('templatefile("outer.tftpl", {})', { files, dialect: "opentofu" }).value).toBe("<1>");
  });

  it("stops a template that renders itself", () => {
    expect(answer('templatefile("endless.tftpl", {})', { files, dialect: "opentofu" }).detail).toContain("too deeply");
  });
});
