/** docs/functions.md, from the same JSDoc as Excel's own help. `npm run docs` writes it, and a test holds it current. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type FunctionHelp, signatureOf } from "../src/functions/reference";
import { readDefinitions } from "./function-reference";

export const FUNCTION_DOCS = path.resolve(__dirname, "../docs/functions.md");
const MARK = "<!-- The rest is written by `npm run docs` from src/functions/definitions. -->";

function section(help: FunctionHelp): string {
  const { name, description, parameters, example } = help;
  return [
    `### ${name}`,
    description,
    `\`${name}(${signatureOf(help)})\``,
    [
      "| Argument | Meaning |",
      "|---|---|",
      ...parameters.map((each) => `| \`${each.name}\` | ${each.description} |`),
    ].join("\n"),
    `Example: \`=${name}(${example.inputs})\`${example.gives ? ` gives ${example.gives}` : ""}`,
  ].join("\n\n");
}

export function functionDocs(reference: FunctionHelp[]): string {
  const [opening] = readFileSync(FUNCTION_DOCS, "utf8").split(MARK);
  const index = reference.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(" · ");
  return `${opening}${[MARK, index, ...reference.map(section)].join("\n\n")}\n`;
}

if (require.main === module) {
  void readDefinitions().then(({ reference }) => writeFileSync(FUNCTION_DOCS, functionDocs(reference)));
}
