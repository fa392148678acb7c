// Groups the bill as the ledger does and sums it as decimals, on one thread. It classifies and checks nothing.
import { DuckDBInstance } from "@duckdb/node-api";

const QUERY = `
  WITH ledger AS (
    SELECT count(*) AS n, sum(BilledCost::DECIMAL(18, 10)) AS billed,
      sum(EffectiveCost::DECIMAL(18, 10)) AS effective, sum(ConsumedQuantity::DECIMAL(18, 6)) AS quantity
    FROM read_csv($1, header = true, all_varchar = true)
    GROUP BY left(ChargePeriodStart, 7), SubAccountId, ResourceId, ServiceName, ChargeDescription,
      PricingCategory, BillingCurrency, Tags
  )
  SELECT sum(n)::INTEGER AS "rows", sum(billed) AS billed, sum(effective) AS effective, sum(quantity) AS quantity
  FROM ledger`;

const options = { threads: "1", autoinstall_known_extensions: "false" };
const connection = await (await DuckDBInstance.create(":memory:", options)).connect();
const result = await connection.runAndReadAll(QUERY, [process.argv[2]]);
console.log(JSON.stringify(result.getRowObjectsJson()[0]));
