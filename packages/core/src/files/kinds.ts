/** For either dialect. Hidden files are editors' own. */
export const isConfigurationFile = (name: string): boolean => /^[^.].*\.(?:tf|tofu)(?:\.json)?$/.test(name);

export const isVariableFile = (name: string): boolean => /\.tfvars(?:\.json)?$/.test(name);
