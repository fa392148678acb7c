import type { Cell, Row } from "./cells";

const TOKEN = /"(?:[^"]|"")*"|[{},;]|[^\s"{},;]+/g;

function literal(token: string): Cell {
  if (token.startsWith('"')) return token.slice(1, -1).replaceAll('""', '"');
  return token.endsWith("%") ? Number(`${token.slice(0, -1)}e-2`) : Number(token);
}

/** The arguments of a formula that holds only constants, such as `2, , {"a",1;"b",2}`. An omitted one is null. */
export function formulaInputs(text: string): (Row[] | null)[] {
  const inputs: (Row[] | null)[] = [null];
  let array: Row[] | undefined;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "{") inputs[inputs.length - 1] = array = [[]];
    else if (token === "}") array = undefined;
    else if (token === ";") array?.push([]);
    else if (token === "," && !array) inputs.push(null);
    else if (token !== "," && array) array.at(-1)?.push(literal(token));
    else if (token !== ",") inputs[inputs.length - 1] = [[literal(token)]];
  }
  return inputs;
}
