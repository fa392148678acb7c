import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  title: string;
  /** Opens it whenever this turns true; only the user closes it. */
  needed?: boolean;
  children: ComponentChildren;
}

/** A section that is drawn only while it is open. */
export function Fold({ title, needed = false, children }: Props): VNode {
  const [isOpen, setOpen] = useState(needed);
  useEffect(() => setOpen((was) => was || needed), [needed]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}
