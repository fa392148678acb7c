import type { ComponentChildren, VNode } from "preact";

const SIGNS = { answer: "", info: "i", done: "✓", warning: "!", error: "×" };

interface Props {
  /** "answer" is the sentence that a view leads with. */
  tone: keyof typeof SIGNS;
  children: ComponentChildren;
}

export function Notice({ tone, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {SIGNS[tone] && (
        <span class="sign" role="img" aria-label={tone}>
          {SIGNS[tone]}
        </span>
      )}
      <div>{children}</div>
    </div>
  );
}
