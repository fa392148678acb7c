/** Objects without an id, such as ranges, which office.js holds on to between requests. */
const kept = new Map<string, object>();
let nextId = 1;

export class Referable {
  private referenceId?: string;

  identity() {
    this.referenceId ??= String(nextId++);
    kept.set(this.referenceId, this);
    return { _ReferenceId: this.referenceId };
  }
}

export const referenced = (id: string) => kept.get(id);
export const release = (id: string) => void kept.delete(id);
