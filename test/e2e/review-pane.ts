/** Steps for work that outlasts Excel's requests. They wait on a locator, as the pane's policy forbids eval. */
import type { Excel } from "./harness";

export { paneText, unfold } from "./pane";

export async function paneAtRest(excel: Excel) {
  await excel.pane.locator("[aria-busy=true]").first().waitFor({ state: "detached", timeout: 150_000 });
  await excel.settled();
}

export async function press(excel: Excel, name: string | RegExp) {
  await excel.pane.getByRole("button", { name, exact: true }).click();
  await paneAtRest(excel);
}

export async function openView(excel: Excel, title: string) {
  if ((await excel.pane.locator("h1").innerText()) !== "GPU Economics") await press(excel, "Home");
  await press(excel, new RegExp(`^${title}`));
}
