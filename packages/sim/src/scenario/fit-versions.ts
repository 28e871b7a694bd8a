import { type Diagnostic, identityOf, positionOf } from "@tfsim/core/diagnostics.js";
import type { PackedVersion } from "@tfsim/providers/versions/packed-versions.js";
import type { ConfigurationRemark } from "../engine/remark.js";

function ruledOut({ source, known, wanted }: PackedVersion): ConfigurationRemark {
  const message =
    `The configuration asks for ${source} ${wanted}, and tfsim knows ${known}. ` +
    "That is only a guide: what it lacks is inferred, and what it would refuse is let pass.";
  return { code: "version-ruled-out", provider: source, version: known, message };
}

function assumed({ source, known }: PackedVersion, { summary, detail, range }: Diagnostic): ConfigurationRemark {
  const message = `${summary}: ${detail} That holds for ${source} ${known}, which was assumed. The rest was checked.`;
  const place = range && { file: range.file.name, line: positionOf(range).line };
  return { code: "version-assumed", provider: source, version: known, message, ...place };
}

/**
 * Prepares a configuration with a pack as a mere guide where its version is ruled out, and also where another version
 * is allowed and that mends an error. `prepare` is given the sources of the guides.
 */
export function fitVersions<T extends { readonly diagnostics: readonly Diagnostic[] }>(
  versions: readonly PackedVersion[],
  prepare: (guides: readonly string[]) => T,
): T & { readonly remarks: ConfigurationRemark[] } {
  const others = versions.filter(({ fit }) => fit === "ruled-out");
  const guides = others.map(({ source }) => source);
  const remarks = others.map(ruledOut);
  let prepared = prepare(guides);
  for (const version of versions) {
    if (version.fit !== "uncertain" || prepared.diagnostics.length === 0) continue;
    const lenient = prepare([...guides, version.source]);
    const left = new Set(lenient.diagnostics.map(identityOf));
    const mended = prepared.diagnostics.filter((diagnostic) => !left.has(identityOf(diagnostic)));
    if (mended.length === 0) continue;
    guides.push(version.source);
    remarks.push(...mended.map((diagnostic) => assumed(version, diagnostic)));
    prepared = lenient;
  }
  return { ...prepared, remarks };
}
