// What is compared with the recordings of real providers: exact values, or their look where they are left to chance.

function look(name, value) {
  if (typeof value !== "string") return typeof value === "number" ? "a number" : value;
  const start = /^(-----BEGIN [A-Z ]+|ssh-\w+|ecdsa-[\w-]+|SHA256:|\$2a\$10\$)/.exec(value)?.[0];
  if (start) return start;
  if (/^\d{4}-\d\d-\d\dT/.test(value)) return "a time";
  if (name !== "hex" && /^(p-)?\d{5,}$/.test(value)) return "digits";
  return /^(RSA|none|)$/.test(value) ? value : `${value.length} characters`;
}

function isLeftToChance({ type, before }, name) {
  if (type.startsWith("time_")) return !/rfc3339 = "202/.test(before);
  return !/^local_|^random_(integer|shuffle)/.test(type) && name !== "output" && name !== "max_path_length";
}

export function summary(example, { planned, unknown, applied, action, planned2, unknown2 }) {
  const shown = (values, keep) =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([name, value]) => value !== null && name !== "private_key_pem" && keep(name))
        .map(([name, value]) => {
          if (!unknown.includes(name) || !isLeftToChance(example, name)) return [name, value];
          return [name, example.type === "random_pet" ? value.replace(/[a-z]{2,}/g, "word") : look(name, value)];
        }),
    );
  const changed = (name) =>
    !unknown2.includes(name) && JSON.stringify(planned2[name]) !== JSON.stringify(applied[name]);
  return {
    planned: shown(planned, (name) => !unknown.includes(name)),
    unknown,
    applied: shown(applied, (name) => unknown.includes(name)),
    action,
    ...(action === "update" && { updated: shown(planned2, changed), unknownOnUpdate: unknown2 }),
  };
}
