import { parseJson, requireJsonSize } from "../json";
import { readText } from "./text";

export async function readJson(file: Blob): Promise<unknown> {
  requireJsonSize(file.size);
  return parseJson(await readText(file));
}
