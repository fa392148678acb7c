import { registerFunctions } from "../functions/register";
import { watchPolicy } from "./policy-breaches";

watchPolicy();

// Cells can calculate before any of the pane has loaded.
if (typeof CustomFunctions !== "undefined") registerFunctions();

void Office.onReady().then(async () => {
  const { showPane } = await import("./app");
  showPane();
});
