/** LibreOffice opens a CSV, unseen, says how many rows it has, and quits. Nothing is drawn or saved. */
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { findProgram } from "../../support/programs";
import { cachePath } from "../inputs";

const MODULE = `<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub CountRows
  Dim settings(2) As New com.sun.star.beans.PropertyValue
  settings(0).Name = "Hidden" : settings(0).Value = True
  settings(1).Name = "FilterName" : settings(1).Value = "Text - txt - csv (StarCalc)"
  settings(2).Name = "FilterOptions" : settings(2).Value = "44,34,76"
  book = StarDesktop.loadComponentFromURL(Environ("BENCH_CSV"), "_blank", 0, settings())
  cursor = book.Sheets(0).createCursor()
  cursor.gotoEndOfUsedArea(False)
  Open Environ("BENCH_COUNT") For Output As #1
  Print #1, cursor.RangeAddress.EndRow
  Close #1
  StarDesktop.terminate()
End Sub
</script:module>`;

/** Makes the user profile first, which is not timed. Gives a function from a file to its count of data rows. */
export function libreOffice() {
  const [profile, count] = ["libreoffice", "libreoffice-rows.txt"].map(cachePath);
  const start = (argument: string, env = {}) =>
    execFileSync(
      findProgram("LibreOffice") ?? "soffice",
      [`-env:UserInstallation=${pathToFileURL(profile)}`, "--headless", "--norestore", argument],
      { env: { ...process.env, ...env }, stdio: "ignore", timeout: 300_000 },
    );
  start("--terminate_after_init");
  writeFileSync(path.join(profile, "user/basic/Standard/Module1.xba"), MODULE);
  return (file: string) => {
    rmSync(count, { force: true });
    start("macro:///Standard.Module1.CountRows", { BENCH_CSV: pathToFileURL(file).href, BENCH_COUNT: count });
    return Number(readFileSync(count, "utf8"));
  };
}
