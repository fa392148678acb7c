import { type Command, Option } from "commander";
import { ENGINES, type QueryRequest, rollUpQuery } from "../importers/warehouse/query";
import { readRange } from "./range-file";

async function columnsOf(text: string | undefined): Promise<string | undefined> {
  return text?.startsWith("@") ? (await readRange(text.slice(1))).flat().join("\n") : text;
}

async function sql(request: QueryRequest): Promise<void> {
  process.stdout.write(rollUpQuery({ ...request, columns: await columnsOf(request.columns) }));
}

export function addSql(program: Command): void {
  const formats = new Set(Object.values(ENGINES).flatMap((engine) => Object.keys(engine.formats)));
  program
    .command("sql")
    .description("print a query that rolls a large bill up in its warehouse, for import")
    .addOption(
      new Option("--engine <name>", "where the bill is").choices(Object.keys(ENGINES)).makeOptionMandatory(),
    )
    .addOption(new Option("--format <name>", "the kind of export").choices([...formats]).default("focus"))
    .requiredOption("--table <name>", "such as billing.costs; for DuckDB, files such as 'bills/*.parquet'")
    .option("--columns <names>", "the table's header row, or @file for a CSV file that has it")
    .option("--from <YYYY-MM>", "the first invoice month")
    .option("--to <YYYY-MM>", "the last invoice month")
    .action(sql);
}
