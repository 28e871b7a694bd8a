import type { Json } from "@tfsim/core/values/json.js";
import { type Mapping, Null } from "@tfsim/core/values/value.js";
import { timeText } from "../../generic/template.js";
import type { AttributeJson, BlockJson, ByName } from "../../knowledge/model.js";
import type { Context, Pack, ResourceBehaviour } from "../../knowledge/pack.js";
import type { Refusal } from "../../provider.js";
import {
  alike,
  argumentsOf,
  checkChoice,
  computed,
  type DataSource,
  deciding,
  defaulted,
  IN_STATE,
  invalid,
  numberIn,
  optional,
  packOf,
  REALISTIC,
  type Resource,
  required,
  STRING_LIST,
  secret,
  setting,
  textIn,
} from "./define.js";
import { ALGORITHM_NAMES, algorithmOf, bodyFor, pem, privateKey, publicKey } from "./tls-keys.js";

const HOUR = 3_600_000;

const CURVES = ["P224", "P256", "P384", "P521"];

const PUBLIC_KEY = alike(
  ["public_key_pem", "public_key_openssh", "public_key_fingerprint_md5", "public_key_fingerprint_sha256"],
  computed(),
);

const PRIVATE_KEY = {
  ...PUBLIC_KEY,
  ...alike(["private_key_pem", "private_key_pem_pkcs8", "private_key_openssh"], secret(computed())),
  algorithm: required(),
  ecdsa_curve: defaulted(),
  rsa_bits: defaulted("number"),
};

const KEY_DEFAULTS = { ecdsa_curve: "P224", rsa_bits: 2048 };

const REQUEST = {
  ...alike(["dns_names", "ip_addresses", "uris"], optional(STRING_LIST)),
  private_key_pem: secret(required()),
  key_algorithm: computed(),
};

const SUBJECT_TEXTS =
  "common_name country email_address locality organization organizational_unit postal_code province serial_number";

const SUBJECT: BlockJson["block_types"] = {
  subject: {
    nesting_mode: "list",
    block: { attributes: { ...alike(SUBJECT_TEXTS.split(" "), optional()), street_address: optional(STRING_LIST) } },
  },
};

const CERTIFICATE = {
  ...alike(["cert_pem", "validity_start_time", "validity_end_time"], computed()),
  ...alike(["early_renewal_hours", "max_path_length"], defaulted("number")),
  ...alike(["is_ca_certificate", "set_subject_key_id"], defaulted("bool")),
  allowed_uses: required(STRING_LIST),
  validity_period_hours: required("number"),
  ready_for_renewal: computed("bool"),
};

const CERTIFICATE_DEFAULTS = {
  early_renewal_hours: 0,
  is_ca_certificate: false,
  ready_for_renewal: false,
  set_authority_key_id: false,
  set_subject_key_id: false,
};

function resource(
  attributes: ByName<AttributeJson>,
  blocks: BlockJson["block_types"],
  defaults: ByName<Json>,
  behaviour: ResourceBehaviour,
): Resource {
  const schema = { attributes: { ...attributes, id: computed() }, block_types: blocks };
  const replacing = argumentsOf(schema).filter((name) => name !== "early_renewal_hours");
  return {
    model: { schema, defaults, force_new: [...replacing, "ready_for_renewal"] },
    behaviour: { ...IN_STATE, ...behaviour },
  };
}

function checkKey(planned: Mapping): Refusal | undefined {
  const [algorithm = "RSA", curve = "P224"] = [textIn(planned, "algorithm"), textIn(planned, "ecdsa_curve")];
  if (!ALGORITHM_NAMES.includes(algorithm))
    return invalid(`algorithm must be one of ${ALGORITHM_NAMES.join(", ")}.`, "algorithm");
  return CURVES.includes(curve)
    ? undefined
    : invalid(`ecdsa_curve must be one of ${CURVES.join(", ")}.`, "ecdsa_curve");
}

function makeKey(planned: Mapping, context: Context): Mapping | Refusal {
  const algorithm = textIn(planned, "algorithm") ?? "RSA";
  const curve = textIn(planned, "ecdsa_curve") ?? "";
  const forms = privateKey(algorithm, curve, context.generate("{hex:32}", planned));
  // OpenSSH has no form for a key on this curve.
  const lacking = algorithm === "ECDSA" && curve === "P224";
  const blanks = Object.keys(PRIVATE_KEY).filter((name) => lacking && /openssh|fingerprint/.test(name));
  const values = {
    ...forms,
    ...publicKey(String(forms.private_key_pem)),
    ...Object.fromEntries(blanks.map((name) => [name, ""])),
  };
  return checkKey(planned) ?? deciding(planned, values);
}

function makeRequest(planned: Mapping, context: Context): Mapping {
  const id = context.generate("{hex:40}", planned);
  const key_algorithm = algorithmOf(textIn(planned, "private_key_pem") ?? "");
  return deciding(planned, { id, key_algorithm, cert_request_pem: pem("CERTIFICATE REQUEST", bodyFor(id)) });
}

function makeCertificate(planned: Mapping, context: Context): Mapping | Refusal {
  const end = context.time + (numberIn(planned, "validity_period_hours") ?? 0) * HOUR;
  if (end < context.time || Number.isNaN(new Date(end).getTime()))
    return invalid("validity_period_hours is out of range.", "validity_period_hours");
  const id = context.generate("1{digits:38}", planned);
  const algorithm = algorithmOf(textIn(planned, "private_key_pem") ?? textIn(planned, "ca_private_key_pem") ?? "");
  return deciding(planned, {
    id,
    cert_pem: pem("CERTIFICATE", bodyFor(id)),
    key_algorithm: algorithm,
    ca_key_algorithm: algorithm,
    max_path_length: new Null("number"),
    validity_start_time: timeText(context.time),
    validity_end_time: timeText(end),
  });
}

const SIGNING: ResourceBehaviour = {
  // A certificate that is due for renewal from the start is replaced at every apply.
  plan(planned, { prior }) {
    const hours = numberIn(planned, "validity_period_hours") ?? Number.POSITIVE_INFINITY;
    const isDue = prior && (numberIn(planned, "early_renewal_hours") ?? 0) >= hours;
    return isDue ? setting(planned, { ready_for_renewal: true }) : planned;
  },
  complete: makeCertificate,
};

const KEY_FORMS = ["private_key_pem", "private_key_openssh"];

const publicKeyReader: DataSource = {
  model: {
    schema: {
      attributes: { ...PUBLIC_KEY, ...alike(KEY_FORMS, secret(optional())), ...alike(["id", "algorithm"], computed()) },
    },
  },
  behaviour: {
    ...REALISTIC,
    read(planned) {
      const key = textIn(planned, "private_key_pem") ?? textIn(planned, "private_key_openssh") ?? "";
      return checkChoice(planned, KEY_FORMS) ?? deciding(planned, { ...publicKey(key), algorithm: algorithmOf(key) });
    },
  },
};

const PRESENTED = {
  cert_pem: pem("CERTIFICATE", "{letters:64}"),
  is_ca: true,
  issuer: "CN=Simulated",
  max_path_length: 0,
  not_after: "2100-01-01T00:00:00Z",
  not_before: "{time}",
  public_key_algorithm: "RSA",
  serial_number: "1{digits:38}",
  sha1_fingerprint: "{hex:40}",
  signature_algorithm: "SHA256-RSA",
  subject: "CN=Simulated",
  version: 3,
};

const PRESENTED_TYPES = Object.entries(PRESENTED).map(([name, value]) => [
  name,
  typeof value === "boolean" ? "bool" : typeof value,
]);

/** No server is asked. */
const certificateReader: DataSource = {
  model: {
    schema: {
      attributes: {
        id: computed(),
        certificates: computed(["list", ["object", Object.fromEntries(PRESENTED_TYPES)]]),
        ...alike(["content", "url"], optional()),
        verify_chain: optional("bool"),
      },
    },
    computed: { id: "{hex:40}", certificates: [PRESENTED] },
  },
  behaviour: { read: (planned) => checkChoice(planned, ["content", "url"]) ?? planned },
};

const PROXY = { ...alike(["url", "username"], optional()), password: secret(optional()), from_env: optional("bool") };

const AUTHORITY = {
  ...alike(["ca_cert_pem", "cert_request_pem"], required()),
  ca_private_key_pem: secret(required()),
  ca_key_algorithm: computed(),
};

export const tlsPack = (): Pack =>
  packOf({
    version: "4.3.0",
    settings: { block_types: { proxy: { nesting_mode: "list", block: { attributes: PROXY } } } },
    resources: {
      tls_private_key: resource(PRIVATE_KEY, {}, KEY_DEFAULTS, {
        plan: (planned) => checkKey(planned) ?? planned,
        complete: makeKey,
      }),
      tls_cert_request: resource({ ...REQUEST, cert_request_pem: computed() }, SUBJECT, {}, { complete: makeRequest }),
      tls_self_signed_cert: resource(
        { ...REQUEST, ...CERTIFICATE, set_authority_key_id: defaulted("bool") },
        SUBJECT,
        CERTIFICATE_DEFAULTS,
        SIGNING,
      ),
      tls_locally_signed_cert: resource({ ...CERTIFICATE, ...AUTHORITY }, {}, CERTIFICATE_DEFAULTS, SIGNING),
    },
    data: { tls_certificate: certificateReader, tls_public_key: publicKeyReader },
    ephemeral: {
      tls_private_key: {
        model: { schema: { attributes: PRIVATE_KEY }, defaults: KEY_DEFAULTS },
        behaviour: { ...REALISTIC, read: makeKey },
      },
      tls_public_key: publicKeyReader,
    },
  });
