import { BadInput } from "../../engine/problems";
import type { ImportKind } from "./kind";

export const sweepImport: ImportKind<object> = {
  options: [],
  recognises: () => false,
  read: () => Promise.reject(new BadInput("This kind of file cannot be read yet.")),
};
