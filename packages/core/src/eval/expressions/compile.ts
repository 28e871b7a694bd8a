import type { Expression } from "../../syntax/ast.js";
import { UNKNOWN } from "../../values/value.js";
import { compileCall } from "./call.js";
import type { Compiler } from "./compiler.js";
import { compileConditional } from "./conditional.js";
import { compileObject, compileTuple, constantOf } from "./constructors.js";
import { compileFor } from "./for.js";
import type { Run } from "./frame.js";
import { compileBinary, compileUnary } from "./operators.js";
import { compileAccess, compileTraversal } from "./steps.js";
import { compileJoin, compileTemplate } from "./template.js";

export function compileNode(expression: Expression, compiler: Compiler): Run {
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      return () => value;
    }
    case "tuple":
    case "object": {
      const constant = constantOf(expression);
      if (constant !== undefined) return () => constant;
      return expression.kind === "tuple" ? compileTuple(expression, compiler) : compileObject(expression, compiler);
    }
    case "traversal":
      return compileTraversal(expression, compiler);
    case "access":
      return compileAccess(expression, compiler);
    case "template":
      return compileTemplate(expression, compiler);
    case "join":
      return compileJoin(expression, compiler);
    case "group":
      return compiler.compile(expression.inner);
    case "call":
      return compiler.reusable(() => compileCall(expression, compiler));
    case "unary":
      return compileUnary(expression, compiler);
    case "binary":
      return compileBinary(expression, compiler);
    case "conditional":
      return compileConditional(expression, compiler);
    case "for":
      return compiler.reusable(() => compileFor(expression, compiler));
    case "invalid":
      return ({ errors }) => {
        errors.push(expression.diagnostic);
        return UNKNOWN;
      };
  }
}
