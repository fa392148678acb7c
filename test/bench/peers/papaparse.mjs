// The least that papaparse can do: split the file into arrays of text, and count them.
import { createReadStream } from "node:fs";
import Papa from "papaparse";

let lines = 0;
Papa.parse(createReadStream(process.argv[2], "utf8"), {
  delimiter: ",",
  newline: "\n",
  chunk: ({ data }) => (lines += data.length),
  complete: () => console.log(JSON.stringify({ rows: lines - 1 })),
});
