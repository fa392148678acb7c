import type { VNode } from "preact";

export function View(): VNode {
  return <p>Not built yet.</p>;
}
