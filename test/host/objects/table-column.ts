import type { Table } from "./table";

class Filter {
  constructor(
    private readonly table: Table,
    private readonly header: string,
  ) {}

  get criteria() {
    const values = this.table.criteria.get(this.header);
    return values ? { filterOn: "Values", values } : null;
  }

  apply({ filterOn, values }: { filterOn: string; values: string[] }) {
    if (filterOn !== "Values") throw new Error("The stand-in filters by values only.");
    this.table.filter(this.header, values);
  }
}

export class TableColumnCollection {
  constructor(private readonly table: Table) {}

  get items() {
    return this.table.headers.map((name) => this.getItem(name));
  }

  /** A column's id is its name here. */
  getItem(name: string) {
    this.table.columnOf(name);
    return { name, filter: new Filter(this.table, name), identity: () => ({ Id: name }) };
  }

  add(index: number | null, values: unknown, name: string) {
    if (values) throw new Error("The stand-in adds empty columns only.");
    this.table.insertColumn([`'${name}`], index ?? undefined);
    return this.getItem(name);
  }
}
