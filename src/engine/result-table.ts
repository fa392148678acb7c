import type { Decimal } from "./decimal";

/** What a function spills and a sheet shows, header first. Null is an empty cell. */
export type ResultTable = (Decimal | string | null)[][];
