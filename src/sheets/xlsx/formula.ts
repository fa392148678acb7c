/** Functions newer than Excel 2007, which a file names with a prefix. Without it they give #NAME?. */
const NEWER_FUNCTIONS =
  /(?<![\w.])(CONCAT|DAYS|IFNA|IFS|ISFORMULA|MAXIFS|MINIFS|NUMBERVALUE|SWITCH|TEXTJOIN|UNICHAR|UNICODE|XOR|(?:CEILING|FLOOR)\.MATH|(?:PERCENTILE|QUARTILE)\.(?:INC|EXC)|RANK\.(?:EQ|AVG)|STDEV\.[SP])\(/;
const THIS_ROW = /([\w.]*)\[@(?:\[((?:'.|[^\]'])*)\]|([^[\]]+))\]/;
/** Text, a sheet's name and a column's name are passed over. */
const LITERAL = /"[^"]*"|'(?:[^']|'')*'!|\[(?:'.|[^[\]'])*\]/;
const PARTS = new RegExp([THIS_ROW, NEWER_FUNCTIONS, LITERAL].map(({ source }) => source).join("|"), "g");

/** A formula as it is typed, in the spelling of a file. `table` is the one that holds its cell. */
export function storedFormula(formula: string, table = ""): string {
  return formula
    .slice(1)
    .replace(PARTS, (whole, owner?: string, bracketed?: string, bare?: string, newer?: string) => {
      if (newer) return `_xlfn.${whole}`;
      return owner === undefined ? whole : `${owner || table}[[#This Row],[${bracketed ?? bare}]]`;
    });
}
