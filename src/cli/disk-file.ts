import { open } from "node:fs/promises";
import { BadInput } from "../engine/problems";

/**
 * A stretch of a file on disk, read on demand. Node's own openAsBlob gives a file of over 4 GiB the size of its
 * remainder, so the rest would be left out unseen.
 */
export class DiskFile extends File {
  constructor(
    private readonly path: string,
    name: string,
    private readonly length: number,
    private readonly offset = 0,
  ) {
    super([], name);
  }

  override get size(): number {
    return this.length;
  }

  override slice(start = 0, end = this.length): DiskFile {
    const length = Math.max(0, Math.min(end, this.length) - start);
    return new DiskFile(this.path, this.name, length, this.offset + start);
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    const bytes = Buffer.allocUnsafeSlow(this.length);
    const handle = await open(this.path);
    try {
      for (let filled = 0; filled < this.length;) {
        const { bytesRead } = await handle.read(bytes, filled, this.length - filled, this.offset + filled);
        if (bytesRead === 0)
          throw new BadInput("The file became shorter while it was read: try again once it is complete.");
        filled += bytesRead;
      }
    } finally {
      await handle.close();
    }
    return bytes.buffer;
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.arrayBuffer());
  }
}
