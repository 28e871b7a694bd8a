import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import type { Log } from "@tfsim/events/log/log.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { buildPageData } from "./build-page-data.js";
import type { PageSubject } from "./subject.js";

const built = (name: string): string => readFileSync(packagePath(`dist/page/${name}`), "utf8");
const allowed = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** A log as one self-contained page. Users' text goes in only as JSON, and the page's script shows it only as text. */
export function renderPage(log: Log, title: string, subject?: PageSubject, secrets?: Secrets): string {
  const data = JSON.stringify(buildPageData(log, title, subject, secrets)).replaceAll("<", "\\u003c");
  const [script, style] = [built("timeline.js"), built("timeline.css")];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tfsim timeline</title>
<style>${style}</style>
<body>
<noscript>This timeline needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="log">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
