// Small documents in the form of `terraform show -json`.

function placed(address) {
  const [, data, type] = /(data\.)?(\w+)\.\w+(?:\[[^\]]*\])?$/.exec(address);
  const provider = type.split("_")[0];
  const source = provider === "terraform" ? "terraform.io/builtin" : "registry.terraform.io/hashicorp";
  return { address, mode: data ? "data" : "managed", type, provider_name: `${source}/${provider}` };
}

/** From the attributes of each instance, by address. Under `$` are other keys of its entry. */
export const shownState = (instances) => ({
  format_version: "1.0",
  values: {
    root_module: {
      resources: Object.entries(instances).map(([address, { $, ...values }]) => ({ ...placed(address), values, ...$ })),
    },
  },
});

/** A change gives only what differs in `after`, and the names that are `unknown`. Other objects of the state stay. */
export function shownPlan(state, changes = {}, { variables = {}, ...rest } = {}) {
  const addresses = new Set([...Object.keys(state), ...Object.keys(changes)]);
  const entries = [...addresses].flatMap((address) => {
    const { $, ...before } = state[address] ?? {};
    const { actions = ["no-op"], after, unknown = [], entry, ...more } = changes[address] ?? {};
    const known = Object.entries({ ...before, ...after }).filter(([name]) => !unknown.includes(name));
    const change = {
      actions,
      before: state[address] ? before : null,
      after: actions.join() === "delete" ? null : Object.fromEntries(known),
      after_unknown: Object.fromEntries(unknown.map((name) => [name, true])),
      after_sensitive: $?.sensitive_values,
      ...more,
    };
    return placed(address).mode === "data" ? [] : { ...placed(address), ...entry, change };
  });
  return {
    format_version: "1.2",
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
    prior_state: shownState(state),
    resource_changes: entries,
    complete: true,
    ...rest,
  };
}
