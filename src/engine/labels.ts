/** What two labels must share to match: case, spacing and the way an accent is stored do not count. */
export function labelKey(label: string): string {
  return label.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}
