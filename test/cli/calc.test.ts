import { cli, cliJson } from "../support/cli";
import { scratchFolder } from "../support/files";
import { errorWith } from "../support/functions";

const folder = scratchFolder();
const calc = (...args: string[]) => cliJson(["calc", ...args, "--json"]);

test("literals, omitted arguments and array constants", () => {
  expect(calc("tokencost", "3.6", "{1000,2000}", "_", "2")).toEqual([[2, 1]]);
  expect(cli(["calc", "TOKENCOST", "3.6", "1000", "50%"]).stdout).toBe("2\n");
});

test("an error value is a result", () => {
  expect(calc("TOKENCOST", "8", "0")).toEqual([[errorWith("#N/A", "tokensPerSecond")]]);
  expect(calc("TOKENCOST", "8", "1", "-5%")).toEqual([[errorWith("#VALUE!", "utilization")]]);
});

test("a file's decimal mark is decided once for all of it", () => {
  expect(calc("TOKENCOST", "3.6", `@${folder.write("de.csv", "1.000;0,5\n")}`)).toEqual([[1, 2000]]);
  expect(calc("TOKENCOST", "3.6", `@${folder.write("en.csv", '"1,000",0.5\n\n')}`)).toEqual([[1, 2000]]);
});

test.each([
  [["NOSUCH"], "no function"],
  [["TOKENCOST", "1", "2", "1", "1", "1"], "at most 4"],
  [["TOKENCOST", "1", "2", "--jsn"], "--jsn"],
  [["TOKENCOST", "1", `@${folder.write("unsure.csv", "1.000;2\n")}`], "thousands or decimals"],
  [["TOKENCOST", "1", `@${folder.write("latin.csv", Buffer.from("Zoë,1", "latin1"))}`], "encoding"],
])("%j exits 2", (args, words) => {
  expect(cli(["calc", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
