import { firstLoadBytes, MOST_FIRST_LOAD_BYTES } from "../../support/first-load";
import type { Line } from "../measure";

export function scriptLines(): Line[] {
  const bytes = firstLoadBytes();
  return [
    {
      work: "Script before the first answer, gzipped",
      ours: "",
      result: `${(bytes / 1000).toFixed(1)} kB`,
      target: `at most ${MOST_FIRST_LOAD_BYTES / 1000} kB`,
      isMet: bytes <= MOST_FIRST_LOAD_BYTES,
    },
  ];
}
