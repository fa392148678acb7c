import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { download } from "./download";

interface Props {
  label: string;
  text: string;
  /** The button's own words, where "Copy" is not enough. */
  action?: string;
  /** Offers a download too. */
  fileName?: string;
}

/** Always shows its text, since a Mac blocks downloads from a pane and the web can block the clipboard. */
export function CopyBox({ label, text, action = "Copy", fileName }: Props): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");

  async function copy(): Promise<void> {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("This Excel blocks the clipboard. The text is selected: press Ctrl+C, or ⌘C on a Mac.");
    }
  }

  function save(name: string): void {
    download(name, text);
    setOutcome("If no file appears, copy the text instead.");
  }

  return (
    <div class="field">
      <textarea ref={box} aria-label={label} readOnly rows={6} value={text} />
      <div class="buttons">
        <button type="button" onClick={copy}>
          {action}
        </button>
        {fileName && (
          <button type="button" onClick={() => save(fileName)}>
            Download
          </button>
        )}
      </div>
      <small role="status">{outcome}</small>
    </div>
  );
}
