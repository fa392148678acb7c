/** The ISO codes that a sign can stand for. */
const CODES: Record<string, RegExp> = {
  $: /D$|^(MXN|ARS|CLP|COP)$/,
  US$: /^USD$/,
  C$: /^CAD$/,
  CA$: /^CAD$/,
  A$: /^AUD$/,
  AU$: /^AUD$/,
  R$: /^BRL$/,
  "€": /^EUR$/,
  "£": /^GBP$/,
  "₹": /^INR$/,
  "¥": /^(JPY|CNY)$/,
  RS: /^(INR|PKR|LKR|NPR)$/,
  KR: /^(NOK|SEK|DKK|ISK)$/,
};

/** Whether two signs or codes, such as "$" and "usd", can mean one currency. */
export function couldBeOneCurrency(first: string, second: string): boolean {
  const [a = "", b = ""] = [first, second].map((text) => text.trim().toUpperCase().replace(/\.$/, ""));
  return a === b || Boolean(CODES[a]?.test(b) || CODES[b]?.test(a));
}
