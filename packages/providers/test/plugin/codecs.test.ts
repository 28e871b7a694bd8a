import { list, map, object, set, tuple } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { mark } from "@tfsim/core/values/marks.js";
import { float, int, parseNumber } from "@tfsim/core/values/number.js";
import { listType } from "@tfsim/core/values/type.js";
import { NULL, Null, SENSITIVE, UNKNOWN, Unknown } from "@tfsim/core/values/value.js";
import { providerService } from "@tfsim/providers/plugin/protocol.js";
import { blockFromWire, blockToWire } from "@tfsim/providers/plugin/schemas.js";
import { packValue, unpackValue } from "@tfsim/providers/plugin/values.js";
import { describe, expect, test } from "vitest";

const hex = ({ msgpack }) => Buffer.from(msgpack).toString("hex");

describe("values", () => {
  const values = {
    string: "héllo",
    "large integer": int(2 ** 40),
    "long decimal": parseNumber("0.1234567890123456789012345"),
    double: float(0.1),
    "typed null": new Null(listType("string")),
    "bare null": NULL,
    "bare unknown": UNKNOWN,
    "partly unknown list": list(["a", new Unknown("string")]),
    "empty set": set([], "number"),
    "map with the key __proto__": map([["__proto__", true]]),
    nested: object({ a: tuple([int(1), set(["y", "x"])]), b: new Null("bool") }),
  };

  test.each(Object.entries(values))("a %s survives, under its own type and under dynamic", (_name, value) => {
    for (const type of [typeOf(value), "dynamic"]) {
      expect(identical(unpackValue(packValue(value, type), type), value)).toBe(true);
    }
  });

  test("the bytes are those of the protocol", () => {
    expect(hex(packValue(new Unknown("string"), "string"))).toBe("d40000");
    expect(hex(packValue(mark("a", SENSITIVE), "string"))).toBe("a161");
    expect(hex(packValue(true, "dynamic"))).toBe("92c40622626f6f6c22c3");
  });

  test("a refined unknown value is read as unknown", () => {
    expect(unpackValue({ msgpack: Buffer.from("c7030c8101c2", "hex") }, "string")).toEqual(new Unknown("string"));
  });

  test("a value of another type is refused", () => {
    expect(() => unpackValue(packValue("a", "string"), "bool")).toThrow("schema's type");
  });
});

describe("schemas", () => {
  const inner = { attributes: new Map([["size", { type: "number", required: true }]]), blocks: new Map() };
  const size = { size: { type: "number", required: true } };

  function overTheWire(version, schema) {
    const { responseSerialize, responseDeserialize } = providerService(version).schemas;
    const answer = responseDeserialize(responseSerialize({ resources: { t: { block: blockToWire(schema) } } }));
    return blockFromWire(answer.resources.t.block);
  }

  test.each([5, 6])("protocol %i carries attributes and blocks", (version) => {
    const attributes = new Map([["keys", { type: listType("string"), optional: true, writeOnly: true }]]);
    const blocks = new Map([["disk", { nesting: "set", block: inner, maxItems: 2 }]]);
    expect(overTheWire(version, { attributes, blocks })).toEqual({
      attributes: { keys: { type: ["list", "string"], optional: true, write_only: true } },
      block_types: { disk: { nesting_mode: "set", block: { attributes: size }, max_items: 2 } },
    });
  });

  test("protocol 6 carries nested attributes", () => {
    const disks = { type: "dynamic", computed: true, nested: { nesting: "map", attributes: inner.attributes } };
    expect(overTheWire(6, { attributes: new Map([["disks", disks]]), blocks: new Map() })).toEqual({
      attributes: { disks: { computed: true, nested_type: { nesting_mode: "map", attributes: size } } },
    });
  });
});
