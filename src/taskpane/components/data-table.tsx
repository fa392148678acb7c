import type { ComponentChildren, VNode } from "preact";

interface Props {
  caption: string;
  header: string[];
  rows: ComponentChildren[][];
  /** How many columns hold labels; the rest are figures, set to the right. */
  labelColumns?: number;
}

export function DataTable({ caption, header, rows, labelColumns = 1 }: Props): VNode {
  const classOf = (column: number): string | undefined => (column < labelColumns ? undefined : "figure");
  return (
    <div class="scrolls" role="group" aria-label={caption} tabIndex={0}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {header.map((name, column) => (
              <th scope="col" class={classOf(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
