import type { VNode } from "preact";
import type { ViewProps } from "./view";
import { VIEWS } from "./views";

export function Home({ open }: ViewProps): VNode {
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
