import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { BadInput } from "../../engine/problems";
import { bytesOf } from "./bytes";

const LAST_ASCII = 0x7f;

/** Decodes by the byte-order mark, and as UTF-8 without one. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let streaming: TextDecoder | undefined;
  // A piece that splits no character needs no streaming, and in Node then decodes several times faster.
  const whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let isBetweenCharacters = false;
  const decode = (piece?: Uint8Array): string => {
    const endsCharacter = streaming?.encoding === "utf-8" && (piece?.at(-1) ?? Infinity) <= LAST_ASCII;
    const isWhole = isBetweenCharacters && endsCharacter;
    isBetweenCharacters = endsCharacter;
    try {
      return (
        (isWhole ? whole.decode(piece) : streaming?.decode(piece, { stream: piece !== undefined })) ?? ""
      );
    } catch {
      throw new BadInput('The file\'s encoding is not UTF-8 or UTF-16: save it as "CSV UTF-8" or as xlsx.');
    }
  };
  for await (const piece of bytes) {
    streaming ??= new TextDecoder(getBOMEncoding(piece) ?? "utf-8", { fatal: true });
    yield decode(piece);
  }
  yield decode();
}

export async function readText(file: Blob): Promise<string> {
  let text = "";
  for await (const chunk of decodeText(bytesOf(file))) text += chunk;
  return text;
}
