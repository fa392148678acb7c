import { Problem } from "../../engine/problems";
import type { FunctionHelp } from "../../functions/reference";

/** From the add-in's own site, where the build put it. */
export async function loadReference(): Promise<FunctionHelp[]> {
  const response = await fetch("reference.json");
  if (!response.ok)
    throw new Problem("The list of functions could not be loaded. Close the pane and open it again.");
  return response.json();
}
