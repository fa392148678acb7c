import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../../engine/problems";
import { Notice } from "./notice";

export interface TaskControls {
  signal: AbortSignal;
  /** Shows a bar, from 0 to 1, and a Cancel button, which aborts the signal. */
  progress(share: number): void;
}

type TaskState =
  | { phase: "idle" }
  | { phase: "running"; label: string; share?: number }
  | { phase: "done" | "info" | "error"; message: string };

export interface Task {
  state: TaskState;
  busy: boolean;
  /** Ignored while other work runs, so a double click writes once. A returned sentence is shown. */
  run(label: string, work: (controls: TaskControls) => Promise<string | void>): void;
  cancel(): void;
}

export function messageOf(error: unknown): string {
  if (error instanceof Problem) return error.message;
  return `Something went wrong (${error instanceof Error ? error.message : String(error)}). Try again.`;
}

/** Work started by a click, with its progress, result or failure for TaskStatus to show. */
export function useTask(): Task {
  const [state, setState] = useState<TaskState>({ phase: "idle" });
  const running = useRef<AbortController | undefined>(undefined);
  const cancel = (): void => running.current?.abort();
  useEffect(() => cancel, []);

  const run: Task["run"] = async (label, work) => {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setState({ phase: "running", label });
    try {
      const message = await work({
        signal,
        progress: (share) => setState({ phase: "running", label, share }),
      });
      setState(message ? { phase: "done", message } : { phase: "idle" });
    } catch (error) {
      const wasCancelled = signal.aborted && !(error instanceof Problem);
      setState(
        wasCancelled
          ? { phase: "info", message: "Cancelled. Nothing was changed." }
          : { phase: "error", message: messageOf(error) },
      );
    } finally {
      running.current = undefined;
    }
  };

  return { state, busy: state.phase === "running", run, cancel };
}

export function TaskStatus({ task: { state, cancel } }: { task: Task }): VNode | null {
  if (state.phase === "idle") return null;
  if (state.phase !== "running") return <Notice tone={state.phase}>{state.message}</Notice>;
  return (
    <div class="working" role="status" aria-busy="true">
      <span>{state.label}</span>
      {state.share !== undefined && (
        <>
          <progress value={state.share} aria-label={state.label} />
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}
