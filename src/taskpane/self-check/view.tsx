import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { activateSheet, activeSheet } from "../../excel";
import { call } from "../../sheets/namespace";
import { CopyBox } from "../components/copy-box";
import { Notice } from "../components/notice";
import { messageOf, type TaskControls, TaskStatus, useTask } from "../components/task";
import { policyBreaches } from "../policy-breaches";
import { CHECKS } from "./checks";

interface Outcome {
  title: string;
  faults: string[];
}

/** Only the checks' own invented cells can appear in it. */
function reportOf(outcomes: Outcome[]): string {
  const { platform, version } = Office.context.diagnostics;
  return [
    "GPU Economics self-check",
    `Excel ${version} on ${platform}, ${Office.context.contentLanguage}`,
    `Functions are typed as =${call("TOKENCOST", "…")}`,
    ...outcomes.flatMap(({ title, faults }) => [
      `${faults.length === 0 ? "Pass" : "FAIL"}: ${title}`,
      ...faults.map((fault) => `  ${fault}`),
    ]),
    `Blocked by the content security policy: ${[...policyBreaches].join("; ") || "nothing"}`,
  ].join("\n");
}

export function View(): VNode {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const task = useTask();
  const failed = outcomes.filter(({ faults }) => faults.length > 0).length;
  const isComplete = outcomes.length === CHECKS.length;

  async function runChecks({ signal, progress }: TaskControls): Promise<void> {
    setOutcomes([]);
    const before = await activeSheet();
    try {
      for (const [index, { title, run }] of CHECKS.entries()) {
        progress(index / CHECKS.length);
        const faults = await run(signal).catch((error: unknown) => [messageOf(error)]);
        signal.throwIfAborted();
        setOutcomes((earlier) => [...earlier, { title, faults }]);
      }
    } finally {
      await activateSheet(before);
    }
  }

  return (
    <>
      {isComplete && (
        <Notice tone={failed === 0 ? "done" : "error"}>
          {failed === 0
            ? `All ${CHECKS.length} checks passed in this Excel.`
            : `${failed} of ${CHECKS.length} checks failed. Send the report below to whoever deployed the add-in.`}
        </Notice>
      )}
      <p>
        Tries the add-in in this Excel, on scratch sheets that it then removes. It reads none of your data.
        Like any write, it clears Excel's undo list.
      </p>
      <button type="button" class="primary" onClick={() => task.run("Checking…", runChecks)}>
        Run self-check
      </button>
      <TaskStatus task={task} />
      <ul class="plain">
        {outcomes.map(({ title, faults }) => (
          <li class="card">
            <span>
              <strong class={faults.length === 0 ? "passed" : "problem"}>
                {faults.length === 0 ? "✓ Pass" : "× Fail"}
              </strong>{" "}
              {title}
            </span>
            {faults.map((fault) => (
              <small>{fault}</small>
            ))}
          </li>
        ))}
      </ul>
      {isComplete && (
        <>
          <CopyBox label="Self-check report" action="Copy report" text={reportOf(outcomes)} />
          <p class="muted">
            Code cannot read an error's message, so look once: type{" "}
            <code>={call("TOKENCOST", "3", "2000", "30")}</code> and point at the cell. It should suggest 30%.
          </p>
        </>
      )}
    </>
  );
}
