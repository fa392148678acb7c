import { Refusal } from "./refusal";

export class SettingCollection {
  constructor(private readonly stored: Map<string, unknown>) {}

  add(key: string, value: unknown) {
    this.stored.set(key, value);
    return this.getItem(key);
  }

  getItemOrNullObject(key: string) {
    return this.stored.has(key) ? { key, value: this.stored.get(key), identity: () => ({ _Id: key }) } : null;
  }

  getItem(key: string) {
    return this.getItemOrNullObject(key) ?? Refusal.notFound(`the setting "${key}"`);
  }
}
