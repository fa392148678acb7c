import { gzipSync } from "node:zlib";
import { readAllRows } from "../../src/tables/files/rows";

const ROWS = [
  ["name", "cost"],
  ["Zoë", "1"],
];

test.each([
  ["commas", "name,cost\nZoë,1\n"],
  ["mixed line ends", 'name,"cost"\r\nZoë,1\n'],
  ["old Mac line ends", "name;cost\rZoë;1"],
  ["UTF-16", Buffer.from("\ufeffname\tcost\r\nZoë\t1", "utf16le")],
  ["gzip", gzipSync("\ufeffname,cost\nZoë,1")],
])("reads %s", async (_, content) => {
  expect((await readAllRows(new Blob([content]))).rows).toEqual(ROWS);
});
