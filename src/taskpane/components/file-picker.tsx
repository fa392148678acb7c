import type { VNode } from "preact";

interface Props {
  label: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

/** Takes files that are picked or dropped. Any name will do, since a file's content decides its kind. */
export function FilePicker({ label, multiple, onFiles }: Props): VNode {
  function take(list: FileList | null | undefined): void {
    if (list?.length) onFiles([...list]);
  }
  return (
    <label
      class="drop"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        take(event.dataTransfer?.files);
      }}
    >
      <strong>{label}</strong>
      <span class="muted">or drop {multiple ? "them" : "it"} here</span>
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // So that picking the same file again is a change.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
