/** Utilization, long-running machines and commitments on the Review sheet. */
import { Decimal } from "../../engine/decimal";
import { counted, type Figure } from "../../review/figures";
import { POSSIBLE_NOTE } from "../../review/long-running";
import { toSerial } from "../../tables/dates";
import type { RichCell } from "../plan";
import { DATE_FORMATS, FORMATS } from "../styles";
import { calcCellOr, ifKnown, orUnknown, totalOfAll } from "./formulas";
import { text } from "./page";
import type { Sheet } from "./spend";

const LISTED_MACHINES = 20;
const NO_RATE = "no rate";

export function addUtilization({ page, review, workings }: Sheet): void {
  const { machines, gpuHours } = review.utilization;
  const { total } = workings;
  page.section("1. How much of what we paid for was used?");
  if (machines.length === 0) page.say("The bill shows no GPU machines this month.", "text");
  else {
    page.say(
      "Allocation is the share of measured hours in which a GPU was taken. Device is how busy it was in those hours. Idle cost is what the hours not taken cost.",
    );
    const paid = gpuHours ? "gpuHours" : "machineHours";
    const inKind = gpuHours ? "GPU hours" : "hours";
    page.header(
      ["Machine", 3, "text"],
      ["GPU model", 2, "text"],
      ["Cost"],
      [gpuHours ? "Paid GPU hours" : "Paid machine hours"],
      [`Measured ${inKind}`],
      [`Allocated ${inKind}`],
      ["Allocation utilization"],
      ["Device utilization"],
      ["Idle cost"],
    );
    const figures = (
      calcOf: (
        key: "cost" | typeof paid | "measuredHours" | "allocatedHours" | "allocation" | "device" | "idleCost",
      ) => [string, Figure],
    ): RichCell[] => [
      page.money(calcOf("cost")),
      ...([paid, "measuredHours", "allocatedHours"] as const).map((key) => page.hours(calcOf(key))),
      page.share(calcOf("allocation")),
      page.share(calcOf("device")),
      page.money(calcOf("idleCost")),
    ];
    for (const machine of machines.slice(0, LISTED_MACHINES)) {
      const kind = [
        machine.charges[0].owned && "owned",
        machine.isCluster && "cluster",
        machine.warmStandby && "standby",
      ];
      const model = [machine.gpuModel, ...kind].filter(Boolean).join(", ");
      page.row(
        text(machine.name),
        text(model),
        ...figures((key) => [workings.machines.cell(machine, key), machine[key]]),
      );
    }
    const more = machines.length - LISTED_MACHINES;
    if (more > 0)
      page.say(`The total includes ${counted(more, "smaller machine")}, each with its row in the workings.`);
    page.totalRow("Total", text(""), ...figures(total));
  }
  if (review.unmatched.length === 0) return;
  page.part();
  page.header(["In the Activity table, but not on the bill", 5, "text"], ["Source", 3, "text"]);
  for (const { resource, source } of review.unmatched) page.row(text(resource), text(source));
}

export function addLongRunning({ page, review }: Sheet): void {
  const { longRunning, longRunningDays, utilization } = review;
  page.section(`4. What ran for over ${counted(longRunningDays.toNumber(), "day")} without a break?`);
  const hasUnnamed = utilization.machines.some(({ charges }) => !charges[0].resource);
  if (hasUnnamed) page.say("Some GPU charges name no resource, so their machines cannot be followed.");
  if (longRunning.length === 0)
    return page.say(hasUnnamed ? "None that the bill can show." : "Nothing did.", "text");
  page.say(
    "Found from the ledger's Start and End, in UTC, and written as values. Hours and cost are for the whole stretch, across month ends.",
  );
  page.header(
    ["Machine", 3, "text"],
    ["From"],
    ["Until"],
    ["Hours"],
    ["Days"],
    ["Cost"],
    ["", 1, "text"],
    ["Note", 3, "text"],
  );
  const figure = (value: Decimal | number, format: string): RichCell => ({
    value: new Decimal(value).toNumber(),
    format,
    style: "figure",
  });
  const listed = longRunning.filter(({ reason }, rank) => rank < LISTED_MACHINES || reason);
  for (const { resource, instance, start, end, hours, cost, possible, reason } of listed) {
    page.row(
      text(instance ? `${resource} (${instance})` : resource),
      ...[start, end].map((time) => figure(toSerial(time), DATE_FORMATS.day)),
      figure(hours, FORMATS.count),
      figure(hours.div(24), FORMATS.hours),
      figure(cost, page.moneyFormat),
      text(""),
      text([possible ? POSSIBLE_NOTE : "", reason].join(" ").trim()),
    );
  }
  const more = longRunning.length - listed.length;
  if (more > 0) page.say(`The workings list ${more.toLocaleString("en-US")} more.`);
}

export function addCommitments({ page, review, workings }: Sheet): void {
  const { rates, candidates, total } = workings;
  page.section("Commitments");
  page.header(["Paid for, apart from idle time", 4, "text"], [review.month]);
  page.row(text("Unused commitment"), page.money(total("unused")));
  if (review.gpuTypes.length === 0) return;
  page.gap();
  page.say(
    "On-demand machines, by the hours needed: allocated where measured, else billed. Reserving the most needed machine pays at any discount above the one shown. Enter rates per GPU-hour in the commitment rates table to see how many to hold.",
  );
  page.header(
    ["GPU model", 2, "text"],
    ["Cost of the hours needed", 2],
    ["Discount at which reserving pays", 2],
    ["Reserved rate"],
    ["GPUs to reserve"],
    ["Saving"],
    ["Owned rate"],
    ["GPUs to buy"],
    ["Saving"],
  );
  for (const type of review.gpuTypes) {
    const cells = (key: Parameters<typeof candidates.cells>[0]): string =>
      candidates.cells(key, type.candidates);
    const option = (name: "reserve" | "buy"): RichCell[] => [
      calcCellOr(NO_RATE, [rates.cell(type, name), type[name].rate], "#,##0.00#"),
      calcCellOr(
        NO_RATE,
        [ifKnown(rates.cell(type, name), `SUMIF(${cells(name)},">0",${cells("gpus")})`), type[name].gpus],
        "General",
      ),
      calcCellOr(NO_RATE, [totalOfAll(cells(name)), type[name].saving], page.moneyFormat),
    ];
    page.row(
      text(type.gpuModel),
      page.money([totalOfAll(cells("neededCost")), type.neededCost]),
      page.share([orUnknown(`1-MAX(${cells("neededShare")})`), type.breakEvenDiscount]),
      ...option("reserve"),
      ...option("buy"),
    );
  }
  if (review.termWarning) page.say(review.termWarning, "warning");
}
