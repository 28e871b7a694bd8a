import type { Lexer, ParsedNode } from "yaml";
import { yaml } from "../../lazy-libraries.js";
import { callFailed } from "../call-error.js";
import { limitDepth, limitScanned } from "../size.js";

const NOT_ALLOWED = /[^\t\n\r -~\x85\u00a0-\ufffd]/;

type Lexing = (this: { indentNext: number }) => Generator<string, unknown>;

/** Terraform asks no indentation of the lines inside brackets or quotes. The library has no option for that. */
function lenientLexer(): Lexer {
  const lexer = new (yaml().Lexer)();
  for (const method of ["parseFlowCollection", "parseQuotedScalar"]) {
    const strict: Lexing = Reflect.get(lexer, method);
    const lenient: Lexing = function* () {
      const required = this.indentNext;
      this.indentNext = 0;
      const next = yield* strict.call(this);
      this.indentNext = required;
      return next;
    };
    Reflect.set(lexer, method, lenient);
  }
  return lexer;
}

/** The tree of the one document in a text, with every scalar still a string. */
export function readYamlDocument(text: string): ParsedNode | null {
  limitScanned(text.length);
  if (NOT_ALLOWED.test(text)) throw callFailed("YAML must not hold a control character");
  const { Composer, LineCounter, Parser } = yaml();
  const lines = new LineCounter();
  const parser = new Parser(lines.addNewLine);
  const tokens = [];
  lines.addNewLine(0);
  for (const lexeme of lenientLexer().lex(text.replace(/\r\n?/g, "\n"))) {
    limitDepth(parser.stack.length);
    tokens.push(...parser.next(lexeme));
  }
  const composer = new Composer({
    version: "1.1",
    schema: "failsafe",
    uniqueKeys: false,
    resolveKnownTags: false,
    merge: false,
    strict: false,
    keepSourceTokens: true,
  });
  const [document, ...others] = composer.compose([...tokens, ...parser.end()]);
  if (!document || others.length > 0) throw callFailed("there must be exactly one YAML document");
  const [error] = document.errors;
  if (error) throw callFailed(`line ${lines.linePos(error.pos[0]).line}: ${error.message}`);
  if (document.directives.yaml.version !== "1.1") throw callFailed("the only version that can be named is YAML 1.1");
  return document.contents;
}
