/** What programs may import from the package. Everything here is kept in every later release. */
export { Decimal } from "./engine/decimal";
export { LIMITS } from "./engine/limits";
export { BadInput, NoAnswer, Problem } from "./engine/problems";
export { calculate, FUNCTION_NAMES, type Input } from "./functions/calculate";
export type { CellError, ResultCell } from "./functions/values";
export { compute, type Computed } from "./importers/runs/compute";
export type { Cell, Row } from "./tables/cells";
