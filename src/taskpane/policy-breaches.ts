/** What the content security policy has blocked since the page loaded, for the self-check. */
export const policyBreaches = new Set<string>();

export function watchPolicy(): void {
  document.addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    // A query can hold a document's address.
    policyBreaches.add(`${effectiveDirective} ${blockedURI.split(/[?#]/)[0]}`);
  });
}
