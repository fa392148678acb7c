/** Shows the top of the pane, and takes the keyboard there from a control that may have just gone. */
export function goToTop(): void {
  window.scrollTo(0, 0);
  document.querySelector("h1")?.focus();
}
