/** Control characters in a user's text could rewrite the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Rows as aligned lines. */
export function aligned(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
