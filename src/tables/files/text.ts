import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { BadInput } from "../../engine/problems";

/** Decodes by the byte-order mark, and as UTF-8 without one. */
export async function* decodeText(bytes: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder?.decode(chunk, { stream: chunk !== undefined }) ?? "";
    } catch {
      throw new BadInput('The file\'s encoding is not UTF-8 or UTF-16: save it as "CSV UTF-8" or as xlsx.');
    }
  };
  const reader = bytes.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      decoder ??= new TextDecoder(getBOMEncoding(next.value) ?? "utf-8", {
        fatal: true,
      });
      yield decode(next.value);
    }
    yield decode();
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export async function readText(file: Blob): Promise<string> {
  let text = "";
  for await (const chunk of decodeText(file.stream())) text += chunk;
  return text;
}
