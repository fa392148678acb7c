import Papa from "papaparse";
import { BadInput, review } from "../src";
import { fixtureJson, fixtureText } from "./support/files";

const cells = (name: string) => Papa.parse<string[]>(fixtureText(`review/${name}.csv`)).data;

test.each([
  ["cells", cells("bill")],
  ["files", [new File([fixtureText("review/bill.csv")], "bill.csv")]],
])("review takes a bill as %s", async (_, bill) => {
  const { month, idleCost, gpuCost } = fixtureJson("review/expected.json");
  expect(await review({ bill, activity: cells("activity"), work: cells("work") })).toMatchObject({
    month,
    idleCost,
    gpuCost,
  });
});

test("review refuses a month that is none", async () => {
  await expect(review({ bill: cells("bill"), month: "soon" })).rejects.toThrow(BadInput);
});
