import { HyperFormula } from "hyperformula";
import { calculate, requireClose } from "../built-engine";
import { inTurns, type Line, ratioLine, timed } from "../measure";
import { seeded } from "../random";

const ROWS = 100_000;
const REPEATS = 7;

/** Both recalculate every row after the overhead has changed. HyperFormula's parsing of the formulas is not timed. */
async function compare(work: string, tidy: (value: number, decimals: number) => number) {
  const { next } = seeded(7);
  const inputs = Array.from({ length: ROWS }, () => [
    tidy(0.3 + next() * 60, 4),
    tidy(50 + next() * 12_000, 1),
    tidy(0.05 + next() * 0.95, 2),
  ]);
  const columns = [0, 1, 2].map((column) => inputs.map((row) => [row[column]]));
  const formula = (row: number) => `=A${row}*$E$1*1000000/(B${row}*C${row}*3600)`;
  const sheet = HyperFormula.buildFromArray(
    inputs.map((row, index) => [...row, formula(index + 1)]),
    { licenseKey: "gpl-v3", maxRows: ROWS, smartRounding: false },
  );
  let overhead = 1;
  const [peer, ours] = await inTurns(
    [
      () => {
        overhead = Number((overhead + 0.05).toFixed(2));
        return timed(
          () => sheet.setCellContents({ sheet: 0, row: 0, col: 4 }, overhead),
          ({ length }) => requireClose(length, ROWS + 1),
        );
      },
      () =>
        timed(
          () => calculate("TOKENCOST", ...columns, overhead),
          (cells) =>
            inputs.forEach((_, row) =>
              requireClose(cells[row][0], sheet.getCellValue({ sheet: 0, row, col: 3 })),
            ),
        ),
    ],
    REPEATS,
  );
  sheet.destroy();
  return ratioLine(work, ours, "HyperFormula", peer, 2);
}

export async function tokenCostLines(): Promise<Line[]> {
  return [
    await compare("TOKENCOST, 100,000 typed rows", (value, decimals) => Number(value.toFixed(decimals))),
    await compare("TOKENCOST, 100,000 rows of 15 digits", (value) => value),
  ];
}
