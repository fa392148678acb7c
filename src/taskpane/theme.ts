/** Office has a theme of its own, which can be dark on a light system. Where it names none, the system's serves. */
export function followOfficeTheme(): void {
  const background = Office.context.officeTheme?.bodyBackgroundColor;
  const isDark = background
    ? parseInt(background.slice(3, 5), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset["theme"] = isDark ? "dark" : "light";
}
