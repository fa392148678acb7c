import { LIMITS } from "../../src/engine/limits";
import { parseJson } from "../../src/tables/json";

const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test("depth is read up to its limit and refused past it", () => {
  expect(JSON.stringify(parseJson(nested(LIMITS.jsonDepth)))).toBe(nested(LIMITS.jsonDepth));
  expect(() => parseJson(nested(LIMITS.jsonDepth + 1))).toThrow("nested deeper");
});

test("brackets in a string are not nesting", () => {
  const text = `\\"${"[".repeat(100)}`;
  expect(parseJson(JSON.stringify(text))).toBe(text);
});

test("size is read up to its limit and refused past it", () => {
  expect(parseJson("7".padEnd(LIMITS.jsonBytes))).toBe(7);
  expect(() => parseJson("7".padEnd(LIMITS.jsonBytes + 1))).toThrow("over the limit");
});
