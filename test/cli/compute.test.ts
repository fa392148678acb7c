import { cli, cliJson } from "../support/cli";
import { fixtureJson, fixturePath } from "../support/files";

function example(change: (document: ReturnType<typeof fixtureJson>) => unknown) {
  const document = fixtureJson("runs/example.json");
  change(document);
  return { input: JSON.stringify(document) };
}

test("the example gives its answer", () => {
  const computed = cliJson(["compute", fixturePath("runs/example.json")]);
  expect(computed).toMatchObject(fixtureJson("runs/expected.json")["example.json"]);
  expect(computed.runs[0]).toEqual({
    id: "run-a",
    status: "comparable",
    reasons: [],
    totalCost: "0.65000000",
    costPerAccepted: "0.00812500",
    rank: 2,
  });
});

test("with nothing comparable the answer is null, not 0", () => {
  const computed = cliJson(
    ["compute", "-"],
    example((document) => (document.currency = "EUR")),
  );
  expect(computed).toMatchObject({ comparableRuns: 0, excludedRuns: 2, lowestCostPerAccepted: null });
  expect(computed.runs[1]).toMatchObject({
    reasons: ["currency-mismatch"],
    costPerAccepted: null,
    rank: null,
  });
});

test("an exact tie at the eighth decimal rounds away from zero", () => {
  const tie = {
    hourlyCost: "0.00000006",
    setupSeconds: 0,
    runSeconds: 300,
    storageCost: "0",
    egressCost: "0",
  };
  expect(
    cliJson(
      ["compute", "-"],
      example(({ runs }) => Object.assign(runs[0], tie)),
    ).runs[0].totalCost,
  ).toBe("0.00000001");
});

test.each([
  ["hourlyCost", 2],
  ["hourlyCost", "1e999"],
  ["egressCost", undefined],
  ["discount", "0.1"],
  ["accepted", 2 ** 53],
  ["accepted", 101],
  ["runSeconds", "600"],
  ["id", "RUN-A"],
])("%s of %j is refused with its path", (field, value) => {
  const { status, stdout, stderr } = cli(
    ["compute", "-"],
    example(({ runs }) => (runs[1][field] = value)),
  );
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(`runs[1].${field}`)]);
});

test("input that cannot be read exits 2 with the cause", () => {
  expect(cli(["compute", "-"], { input: "{" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not valid JSON"),
  });
  expect(cli(["compute", "nowhere.json"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("nowhere.json"),
  });
});
