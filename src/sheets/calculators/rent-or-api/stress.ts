import { FORMATS } from "../../styles";
import { callOn, type Cells, type Value } from "../cells";
import { type Figure, type Model, UNIT_COST_FORMAT } from "../model";
import { cheaperFormula, type FleetCells, FOR_THE_PERIOD, rentalFormula, unitCostCall } from "./fleet-cells";
import { MIX_REMINDER, RENT_INPUTS, STRESS_KEYS } from "./inputs";
import type { RentResults, StressCase } from "./results";

export function addStressCases(model: Model, { values, cases }: RentResults, base: FleetCells): void {
  model.heading("Stress cases");
  const { longerAnswers, retries, coldCache, heavyUsers } = model.inputs(RENT_INPUTS, values, STRESS_KEYS);
  const row = (
    figure: Figure,
    formula: (column: number) => Cells | string | undefined,
    value: (each: StressCase) => Value,
  ): Cells =>
    model.figures(
      figure,
      cases.map((each, column) => [String(formula(column)), value(each)]),
    );

  model.columns(cases.map(({ name }) => name));
  const demand = row(
    { ...RENT_INPUTS.demandMillions, format: FORMATS.money },
    (column) =>
      [base.demandMillions, [null, longerAnswers, retries, null, heavyUsers][column]]
        .filter(Boolean)
        .join("*"),
    ({ fleet }) => fleet.demandMillions,
  );
  const ratio = row(
    { ...RENT_INPUTS.inputRatio, format: FORMATS.money },
    (column) =>
      STRESS_KEYS[column - 1] === "longerAnswers" ? `${base.inputRatio}/${longerAnswers}` : base.inputRatio,
    ({ fleet }) => fleet.inputRatio,
  );
  const cached = row(
    { ...RENT_INPUTS.cacheShare, format: FORMATS.share },
    (column) => (STRESS_KEYS[column - 1] === "coldCache" ? coldCache : base.cacheShare),
    ({ fleet }) => fleet.cacheShare,
  );
  const throughput = model.input(
    RENT_INPUTS.tokensPerSecond,
    cases.map(() => values.tokensPerSecond),
    cases.map(() => String(base.tokensPerSecond)),
  );
  const capacity = (column: number): string =>
    callOn("REPLICACAPACITY", base.hours, throughput.at(column), base.usableFraction);
  const replicas = row(
    { label: "Replicas", unit: "", format: FORMATS.count },
    (column) => callOn("REPLICACOUNT", demand.at(column), capacity(column), base.minReplicas),
    ({ costs }) => costs.replicas,
  );
  const unitCost = row(
    { label: "API unit cost", unit: "¤ per million output tokens", format: UNIT_COST_FORMAT },
    (column) => unitCostCall(base, ratio.at(column), cached.at(column)),
    ({ costs }) => costs.apiUnitCost,
  );
  const total = { unit: FOR_THE_PERIOD, format: FORMATS.money };
  const rental = row(
    { label: "Rental cost", ...total },
    (column) => rentalFormula(base, replicas.at(column), demand.at(column)),
    ({ costs }) => costs.rentalCost,
  );
  const api = row(
    { label: "API cost", ...total },
    (column) => `${unitCost.at(column)}*${demand.at(column)}`,
    ({ costs }) => costs.apiCost,
  );
  row(
    { label: "Cheaper", unit: "", style: "result" },
    (column) => cheaperFormula(rental.at(column), api.at(column)),
    ({ costs }) => costs.cheaper,
  );
  model.paragraph(`${MIX_REMINDER} Type the new figure over that case's throughput.`, "note");
}
