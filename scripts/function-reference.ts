import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { generateCustomFunctionsMetadata } from "custom-functions-metadata";
import type { FunctionHelp } from "../src/functions/reference";

const DEFINITIONS = path.resolve(__dirname, "../src/functions/definitions");
const EXAMPLE = /@example =([A-Z]+)\((.*)\)(?: gives (.+))?$/gm;

interface Metadata {
  functions: Omit<FunctionHelp, "example">[];
}

/** Excel's metadata and our help, both from the JSDoc of the definitions. */
export async function readDefinitions(): Promise<{ metadata: Metadata; reference: FunctionHelp[] }> {
  const files = readdirSync(DEFINITIONS).map((name) => path.join(DEFINITIONS, name));
  const { metadataJson, errors } = await generateCustomFunctionsMetadata(files);
  if (errors.length > 0) throw new Error(errors.join("\n"));
  const metadata: Metadata = JSON.parse(metadataJson);
  const examples = files.flatMap((file) => [...readFileSync(file, "utf8").matchAll(EXAMPLE)]);
  const reference = metadata.functions.map(({ name, description, parameters }): FunctionHelp => {
    const [, , inputs, gives] = examples.find((example) => example[1] === name) ?? [];
    if (inputs === undefined) throw new Error(`${name} needs a line like "@example =${name}(1, 2) gives 3".`);
    return {
      name,
      description,
      parameters: parameters.map((each) => ({
        name: each.name,
        description: each.description,
        optional: Boolean(each.optional),
      })),
      example: { inputs, gives },
    };
  });
  return { metadata, reference: reference.sort((a, b) => a.name.localeCompare(b.name)) };
}
