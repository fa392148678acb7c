import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../components/notice";
import { messageOf } from "../components/task";

interface Props {
  button: string;
  /** May throw a Problem, which is shown beside the button. */
  onSubmit(): void;
  children: ComponentChildren;
}

/** Reading a long bill again takes time, so typed answers wait for a button. */
export function AnswerForm({ button, onSubmit, children }: Props): VNode {
  const [problem, setProblem] = useState<string>();
  function submit(event: Event): void {
    event.preventDefault();
    setProblem(undefined);
    try {
      onSubmit();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <form onSubmit={submit}>
      {children}
      {problem && <Notice tone="error">{problem}</Notice>}
      <div class="buttons">
        <button type="submit">{button}</button>
      </div>
    </form>
  );
}
