import fc from "fast-check";
import { readDate, readMonth, toSerial } from "../../src/tables/dates";

const [EARLIEST, LATEST] = [Date.UTC(1990, 0), Date.UTC(2200, 0)];
const instants = fc
  .integer({ min: EARLIEST / 1000, max: LATEST / 1000 - 1 })
  .map((seconds) => seconds * 1000);

test("no cell crashes the readers, or becomes a date without its digits", () => {
  const pieces = "2026 26 0 00 03 13 31 99 - / . : T Z + pm mar sept utc , \0 ９".split(" ").concat(" ");
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  const cells = fc.oneof(text, text, fc.double(), fc.boolean(), fc.string());
  fc.assert(
    fc.property(cells, fc.constantFrom(undefined, "dmy", "mdy"), (cell, order) => {
      expect(readMonth(cell, { order }) ?? "2026-01").toMatch(/^(199|2[01]\d)\d-(0[1-9]|1[0-2])$/);
      const time = readDate(cell, { order });
      if (typeof time === "string") return;
      expect(Number.isInteger(time) && time >= EARLIEST && time < LATEST).toBe(true);
      expect(String(cell).normalize("NFKC")).toMatch(/\d\d/);
    }),
    { seed: 41, numRuns: 20_000 },
  );
});

test("an instant reads back from each way of writing it", () => {
  const written = (locale, dateStyle) =>
    new Intl.DateTimeFormat(locale, { dateStyle, timeStyle: "medium", timeZone: "UTC" });
  const [british, german, american] = [
    written("en-GB", "short"),
    written("de-DE", "medium"),
    written("en-US", "medium"),
  ];
  fc.assert(
    fc.property(instants, (time) => {
      const iso = new Date(time).toISOString();
      const inIndia = new Date(time + 5.5 * 3_600_000).toISOString().replace("Z", "+05:30");
      const local = [british, german, american].map((format) => format.format(time));
      for (const cell of [iso, inIndia, time, time / 1000, toSerial(time), ...local]) {
        expect([cell, readDate(cell, { order: "dmy" })]).toEqual([cell, time]);
      }
    }),
    { seed: 42, numRuns: 1000 },
  );
});

test("a day that the calendar lacks is never moved to another", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2020, max: 2030 }), fc.nat(14), fc.nat(33), (year, month, day) => {
      const exists = month >= 1 && month <= 12 && day >= 1 && day <= new Date(year, month, 0).getDate();
      expect(readDate(`${year}-${month}-${day}`)).toBe(
        exists ? Date.UTC(year, month - 1, day) : "not-a-date",
      );
    }),
    { seed: 43, numRuns: 2000 },
  );
});
