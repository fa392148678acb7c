/** The heaviest formulas that the product writes, as a check on both the writer and the grid. */
import { reviewMonth } from "../../src/review/review";
import { sampleInputs } from "../../src/review/sample";
import { asRich } from "../../src/sheets/plan";
import { workbookSheets } from "../../src/sheets/review/workbook";
import { cellAddress } from "../../src/tables/address";
import { describeWith } from "../support/programs";
import { openExcel } from "./harness";
import { layerOf, probeSite } from "./probe/site";

const site = probeSite();

const agree = (planned: unknown, found: unknown) =>
  typeof planned === "number" && typeof found === "number"
    ? Math.abs(planned - found) <= 1e-9 * Math.max(1, Math.abs(planned))
    : (planned ?? "") === found;

describeWith("Chromium", "the sample review, written to the stand-in", () => {
  test("holds the engine's value in every cell", async () => {
    const plans = workbookSheets(reviewMonth(sampleInputs()));
    const excel = await openExcel({ mode: "web", site });
    await layerOf(excel).addSheets(plans);
    for (const { name, rows } of plans) {
      const values = await excel.sheet(name);
      const cells = rows.flatMap((line, row) =>
        line.map((cell, column) => ({
          at: `${name}!${cellAddress(row, column)}`,
          ...asRich(cell),
          found: values[row]?.[column] ?? "",
        })),
      );
      expect(cells.filter(({ value, found }) => !agree(value, found))).toEqual([]);
    }
    await excel.close();
  });
});
