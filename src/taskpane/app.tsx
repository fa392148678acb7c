import { type ComponentType, render, type VNode } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { setNamespace } from "../sheets/namespace";
import { Notice } from "./components/notice";
import { messageOf, TaskStatus, useTask } from "./components/task";
import { goToTop } from "./components/top";
import { Home } from "./home";
import { followOfficeTheme } from "./theme";
import type { ViewId, ViewProps } from "./view";
import { VIEWS } from "./views";

interface Shown {
  title: string;
  View: ComponentType<ViewProps>;
}

const HOME: Shown = { title: "GPU Economics", View: Home };

function App(): VNode {
  const [{ title, View }, setShown] = useState(HOME);
  const [crash, recover] = useErrorBoundary();
  const loading = useTask();

  function open(id: ViewId): void {
    loading.run("Opening…", async () => {
      const entry = VIEWS.find((view) => view.id === id);
      setShown(entry ? { title: entry.title, View: (await entry.load()).View } : HOME);
      recover();
      goToTop();
    });
  }

  return (
    <>
      <header>
        {View !== Home && (
          <button type="button" class="link" onClick={() => open("home")}>
            <span aria-hidden="true">‹ </span>Home
          </button>
        )}
        <h1 tabIndex={-1}>{title}</h1>
      </header>
      <main>
        <TaskStatus task={loading} />
        {crash ? <Notice tone="error">{messageOf(crash)}</Notice> : <View open={open} />}
      </main>
    </>
  );
}

function TooOld(): VNode {
  return (
    <main>
      <h1>GPU Economics</h1>
      <Notice tone="error">
        This Excel is too old for GPU Economics, or this page was opened outside Excel. Use Excel for
        Microsoft 365, Excel 2021 or later, or Excel on the web.
      </Notice>
    </main>
  );
}

export function showPane(): void {
  const root = document.getElementById("pane") as HTMLElement;
  const isSupported = Office.context.requirements?.isSetSupported("ExcelApi", "1.12");
  setNamespace(document.documentElement.dataset["namespace"] ?? "");
  followOfficeTheme();
  root.replaceChildren();
  render(isSupported ? <App /> : <TooOld />, root);
}
