/** A function's help, as the build reads it from the JSDoc and writes it to reference.json. */
export interface FunctionHelp {
  name: string;
  description: string;
  parameters: { name: string; description: string; optional: boolean }[];
  example: {
    /** Without the name: what stands between the brackets. */
    inputs: string;
    /** As the help shows it, rounded. */
    gives?: string;
  };
}

export function signatureOf({ parameters }: FunctionHelp): string {
  return parameters.map(({ name, optional }) => (optional ? `[${name}]` : name)).join(", ");
}
