import { createReadStream } from "node:fs";

let bytes = 0;
createReadStream(process.argv[2], { highWaterMark: 2 ** 20 })
  .on("data", ({ length }) => (bytes += length))
  .on("end", () => console.log(JSON.stringify({ bytes })));
