import { FUNCTIONS } from "./index";
import { isCellError, type ResultCell } from "./values";

function forExcel(cell: ResultCell): unknown {
  if (!isCellError(cell)) return cell;
  const { notAvailable, invalidValue } = CustomFunctions.ErrorCode;
  return new CustomFunctions.Error(cell.error === "#N/A" ? notAvailable : invalidValue, cell.message);
}

export function registerFunctions(): void {
  for (const [name, calculate] of Object.entries(FUNCTIONS)) {
    CustomFunctions.associate(name, (...ranges: unknown[][][]) => {
      const cells = calculate(...ranges).map((row) => row.map(forExcel));
      const only = cells.length === 1 && cells[0]?.length === 1 ? cells[0][0] : undefined;
      if (only instanceof CustomFunctions.Error) throw only;
      return cells;
    });
  }
}
