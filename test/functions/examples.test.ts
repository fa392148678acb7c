import { readFileSync } from "node:fs";
import { FUNCTION_DOCS, functionDocs } from "../../scripts/function-docs";
import { calculate, FUNCTION_NAMES } from "../../src/functions/calculate";
import { formulaInputs } from "../../src/tables/formula-inputs";
import { builtJson } from "../support/built";

const reference = builtJson("reference.json");

test("Excel is told of exactly the functions that are registered", () => {
  expect(
    builtJson("functions.json")
      .functions.map(({ id }) => id)
      .sort(),
  ).toEqual(FUNCTION_NAMES);
});

test.each(reference)("the example of $name gives what its help says", ({ name, example }) => {
  const result = calculate(name, ...formulaInputs(example.inputs));
  expect(result.flat().filter((cell) => typeof cell === "object")).toEqual([]);
  const figures = result.flat().filter((cell) => typeof cell === "number");
  expect(figures).not.toEqual([]);
  for (const said of example.gives?.match(/(?<![\w-])-?\d+(\.\d+)?\b/g) ?? []) {
    expect(figures).toContainEqual(expect.closeTo(Number(said), 8));
  }
});

test.each(reference)("every argument of $name has help", ({ description, parameters }) => {
  expect(
    [description, ...parameters.map((each) => each.description)].filter((text) => !/^\S.+\.$/s.test(text)),
  ).toEqual([]);
});

test("docs/functions.md is what `npm run docs` writes", () => {
  expect(readFileSync(FUNCTION_DOCS, "utf8")).toBe(functionDocs(reference));
});
