import { appendFileSync, truncateSync } from "node:fs";
import { openFile } from "../../src/cli/files";
import { readAllRows } from "../../src/tables/files/rows";
import { scratchFolder } from "../support/files";

const scratch = scratchFolder();

test("a file of over 4 GiB has its whole size, and its end can be read", async () => {
  // The file is sparse, and takes no room.
  const [path, gap] = [scratch.write("large.csv", ""), 5 * 2 ** 30];
  truncateSync(path, gap);
  appendFileSync(path, "the end");
  const file = await openFile(path);
  expect([file.name, file.size]).toEqual(["large.csv", gap + 7]);
  expect(await file.slice(gap).slice(4, 99).text()).toBe("end");
});

test("a file that is cut while it is read is refused", async () => {
  const path = scratch.write("cut.csv", "a,b\n1,2\n3,4\n");
  const file = await openFile(path);
  truncateSync(path, 8);
  await expect(readAllRows(file)).rejects.toThrow("became shorter");
});
