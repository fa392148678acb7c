import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatMonth } from "./locale";
import { askForSample } from "./review/opening";
import type { ViewProps } from "./view";
import { VIEWS } from "./views";

/** The next thing to do in this workbook. */
function Start({ open }: ViewProps): VNode {
  const [month, setMonth] = useState<string | null>();
  useEffect(() => {
    import("./review/latest-month")
      .then(({ latestMonth }) => latestMonth())
      // The review itself says what is wrong with a ledger that cannot be read.
      .then(setMonth, () => setMonth(""));
  }, []);

  function openSample(): void {
    askForSample();
    open("review");
  }

  return (
    <section class="start" aria-label="Start here">
      {month === null && (
        <>
          <p>See what your GPUs cost, how much sat idle, and what to do about it.</p>
          <div class="buttons">
            <button type="button" class="primary" onClick={() => open("bills")}>
              Start with your bill
            </button>
            <button type="button" onClick={openSample}>
              See a sample review
            </button>
          </div>
        </>
      )}
      {typeof month === "string" && (
        <>
          <p>This workbook has a ledger of your bills, ready for its review.</p>
          <div class="buttons">
            <button type="button" class="primary" onClick={() => open("review")}>
              Review {month ? formatMonth(month) : "the latest month"}
            </button>
          </div>
        </>
      )}
    </section>
  );
}

function Tools({ open }: ViewProps): VNode {
  const groups = [...new Set(VIEWS.map(({ group }) => group))];
  return (
    <nav aria-label="Tools">
      {groups.map((group) => (
        <section key={group}>
          <h2>{group}</h2>
          {VIEWS.filter((view) => view.group === group).map(({ id, title, summary }) => (
            <button key={id} type="button" class="card" onClick={() => open(id)}>
              <strong>{title}</strong>
              <span class="muted">{summary}</span>
            </button>
          ))}
        </section>
      ))}
      <p class="muted">Everything is worked out on this computer. Nothing leaves your workbook.</p>
    </nav>
  );
}

export function Home({ open }: ViewProps): VNode {
  return (
    <>
      <Start open={open} />
      <Tools open={open} />
    </>
  );
}
