import type { FunctionHelp } from "../../functions/reference";
import { addParagraph, headerRow } from "../../sheets/layout";
import { call } from "../../sheets/namespace";
import type { Plain, PlannedCell, SheetPlan } from "../../sheets/plan";
import { keepingBlanks, relativeAddress } from "../../sheets/references";
import { cellAddress } from "../../tables/address";
import { formulaInputs } from "../../tables/formula-inputs";

const VALUE_COLUMNS = 12;

/** The function's example with each argument in cells of its own, and the result last, where it has room to spill. */
export function exampleSheet({ name, description, parameters, example }: FunctionHelp): SheetPlan {
  const plan: SheetPlan = {
    name,
    rows: [[{ value: name, style: "title" }]],
    columnWidths: [22, 52, ...Array<number>(VALUE_COLUMNS).fill(20)],
  };
  addParagraph(plan, `${description} Change the blue cells to try it.`, "text", 3);
  plan.rows.push([], headerRow(["Argument", "Meaning", "Value"], 2));
  const references = formulaInputs(example.inputs).map((cells, index) => {
    if (!cells) return "";
    const area = { row: plan.rows.length, column: 2, rows: cells.length, columns: cells[0]?.length ?? 1 };
    const labels: PlannedCell[] = [
      parameters[index]?.name ?? "",
      { value: parameters[index]?.description ?? "", style: "note" },
    ];
    for (const [row, values] of cells.entries()) {
      const inputs = values.map((value): PlannedCell => ({
        value: value === "" ? null : (value as Plain),
        style: "input",
      }));
      plan.rows.push([...(row === 0 ? labels : [null, null]), ...inputs]);
    }
    if (area.rows * area.columns === 1) return cellAddress(area.row, area.column);
    const range = relativeAddress(area);
    return typeof cells[0]?.[0] === "string" ? keepingBlanks(range) : range;
  });
  plan.rows.push(
    [],
    [
      { value: "Result", style: "total" },
      { value: null, style: "total" },
      { value: null, formula: `=${call(name, ...references)}` },
    ],
  );
  return plan;
}
