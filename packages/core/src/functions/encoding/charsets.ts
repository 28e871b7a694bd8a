import { remembering } from "../../cached.js";
import { quote } from "../../values/strings.js";
import { invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aString } from "../parameters.js";
import { limitScanned } from "../size.js";
import { fromBase64 } from "./bytes.js";

interface Charset {
  /** Nothing when the text has a character that the set lacks. */
  encode(text: string): Buffer | undefined;
  /** With U+FFFD for bytes that stand for nothing. */
  decode(bytes: Buffer): string;
}

const REPLACEMENT = "\ufffd";
const BYTE_ORDER_MARK = "\ufeff";

function decodeAs(label: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(label, { ignoreBOM: true });
  // Without streaming, some versions of Node read windows-1252 as ISO-8859-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** `TextEncoder` knows only UTF-8, so the way back is found by decoding every code of one or two bytes. */
function reversible(decode: Charset["decode"]): Charset {
  const codes = new Map<string, Buffer>();
  const learn = (...bytes: number[]): boolean => {
    const character = decode(Buffer.from(bytes));
    if (character.includes(REPLACEMENT)) return false;
    if (!codes.has(character)) codes.set(character, Buffer.from(bytes));
    return true;
  };
  for (let lead = 0; lead < 256; lead++) {
    if (!learn(lead)) for (let trail = 0x40; trail < 0xff; trail++) learn(lead, trail);
  }
  return {
    decode,
    encode(text) {
      limitScanned(text.length);
      const bytes: number[] = [];
      for (const character of text) {
        const code = codes.get(character);
        if (!code) return undefined;
        bytes.push(...code);
      }
      return Buffer.from(bytes);
    },
  };
}

const bigEndian = (text: string): Buffer => Buffer.from(text, "utf16le").swap16();
const decodedAs = (label: string) => (bytes: Buffer) => decodeAs(label, bytes);
const CONTROLS = /[\x80-\x9f]/g;

/** The web reads this set as windows-1254, which has letters where it has controls. */
const decodeLatin5 = (bytes: Buffer): string =>
  bytes.toString("latin1").replace(/[\xa0-\xff]+/g, (run) => decodeAs("windows-1254", Buffer.from(run, "latin1")));

/** By IANA name or alias, for those that the web's labels lack or read otherwise. */
const SPECIAL: readonly (readonly [names: RegExp, make: () => Charset])[] = [
  [/^(utf-8|csutf8)$/, () => ({ encode: (text) => Buffer.from(text), decode: String })],
  [/^(utf-16le|csutf16le)$/, () => ({ encode: (text) => Buffer.from(text, "utf16le"), decode: decodedAs("utf-16le") })],
  [/^(utf-16be|csutf16be)$/, () => ({ encode: bigEndian, decode: decodedAs("utf-16be") })],
  [
    /^(utf-16|csutf16)$/,
    () => ({
      encode: (text) => bigEndian(BYTE_ORDER_MARK + text),
      decode: (bytes) =>
        decodeAs(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-16be", bytes).replace(/^\ufeff/, ""),
    }),
  ],
  [
    /^(us(-ascii)?|ansi_x3\.4-19(68|86)|iso-ir-6|iso_646\.irv:1991|iso646-us|(ibm|cp)367|csascii)$/,
    () => reversible((bytes) => bytes.toString("latin1").replace(/[\x80-\xff]/g, REPLACEMENT)),
  ],
  [
    /^(iso[-_]8859-1(:1987)?|l(atin)?1|iso-ir-100|(ibm|cp)819|csisolatin1)$/,
    () => reversible((bytes) => bytes.toString("latin1")),
  ],
  [/^(iso[-_]8859-9(:1989)?|l(atin)?5|iso-ir-148|csisolatin5)$/, () => reversible(decodeLatin5)],
];

/** The names that IANA and the web share. */
const SHARED =
  /^(iso[-_]8859-([2-8]|1[0345])(:\d+)?|l(atin)?[2346]|csiso\w+|cyrillic|arabic|greek8?|hebrew|windows-(874|125\d)|koi8-[ru]|(ibm|cp)?866|mac(intosh)?|shift_jis|ms_kanji|euc-(jp|kr)|gbk|gb18030|big5)$/;

const findCharset: (name: string) => Charset | undefined = remembering((name): Charset | undefined => {
  const special = SPECIAL.find(([names]) => names.test(name));
  if (name === "latin-9") return findCharset("iso-8859-15");
  if (special) return special[1]();
  if (!SHARED.test(name)) return undefined;
  try {
    return reversible((bytes) => decodeAs(name, bytes).replace(CONTROLS, REPLACEMENT));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
});

function charsetArgument(name: string): Charset {
  const charset = findCharset(name.trim().toLowerCase());
  if (!charset) throw invalidArgument(1, `${quote(name)} is not the IANA name of a supported encoding`);
  return charset;
}

const textencodebase64 = define({
  parameters: [aString("string"), aString("encoding")],
  returns: "string",
  body([text, name]) {
    const bytes = charsetArgument(name).encode(text);
    if (!bytes) throw invalidArgument(0, `it has a character that ${name} lacks`);
    return bytes.toString("base64");
  },
});

const textdecodebase64 = define({
  parameters: [aString("source"), aString("encoding")],
  returns: "string",
  body([base64, name]) {
    const charset = charsetArgument(name);
    const bytes = fromBase64(base64);
    if (!bytes) throw invalidArgument(0, "it is not base64");
    const text = charset.decode(bytes);
    if (text.includes(REPLACEMENT)) throw invalidArgument(0, `it has bytes that mean nothing in ${name}`);
    return text;
  },
});

export const charsetFunctions: FunctionTable = { textdecodebase64, textencodebase64 };
