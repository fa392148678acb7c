import type { Row } from "../cells";

/** Some rows of a table, in order. Blank rows are kept, so that counting rows gives the row number. */
export interface RowBatch {
  rows: Row[];
  /** The separator, where the rows come from delimited text. */
  separator?: string;
  /** How far into the file these rows end, where that is known. */
  bytesRead?: number;
  /** A workbook's other sheets that could have been read instead. */
  otherSheets?: string[];
}
