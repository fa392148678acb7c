import { readFileSync } from "node:fs";
import { activityImport } from "../../src/cli/import/activity";
import { corpusPath } from "../support/files";

const cases = Object.entries<{ expect?: object; refuse?: string }>(
  JSON.parse(readFileSync(corpusPath("expected.json"), "utf8")),
).filter(([name]) => name.startsWith("activity/"));

test.each(cases)("%s", async (name, expected) => {
  const reading = activityImport.read([new File([readFileSync(corpusPath(name))], "log")], {});
  if (expected.refuse) return expect(reading).rejects.toThrow(expected.refuse);
  const { json } = await reading;
  for (const [key, hours] of Object.entries(expected.expect!)) {
    if (hours === null) expect(json[key]).toBeNull();
    else expect(Number(json[key])).toBeCloseTo(Number(hours), 7);
  }
});
