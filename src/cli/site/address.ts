import { BadInput } from "../../engine/problems";

/** Where manifest.xml points, and `npm start` serves. */
export const DEVELOPMENT_URL = "https://localhost:3000/";

/** The site's address, ending in a slash. */
export function siteAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" || /[?#]/.test(text) || url.username || url.password) {
    throw new BadInput(
      `--url is "${text}": Excel needs an https address with no query or login, such as https://tools.example.com/gpu.`,
    );
  }
  return url.href.replace(/\/*$/, "/");
}

export function checkedNamespace(text: string): string {
  if (/^[A-Za-z][A-Za-z0-9_]{0,31}$/.test(text)) return text.toUpperCase();
  throw new BadInput(
    `--namespace is "${text}": use up to 32 letters, digits and underscores, beginning with a letter.`,
  );
}
