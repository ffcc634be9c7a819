/** The items of one storage area, with a quota. */

/** Of keys and values together, in code points. */
export const MAX_STORAGE_CHARACTERS = 1_000_000;

const countCharacters = (text: string): number =>
  text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);

export class ItemStore {
  readonly items = new Map<string, string>();
  onChange: (() => void) | undefined;
  private characterCount = 0;

  /** Returns false, and changes nothing, if the item would exceed the quota. */
  setItem(key: string, value: string): boolean {
    const sizeDelta = countCharacters(key) + countCharacters(value) - this.getItemSize(key);
    if (this.characterCount + sizeDelta > MAX_STORAGE_CHARACTERS) return false;
    this.characterCount += sizeDelta;
    this.items.set(key, value);
    this.onChange?.();
    return true;
  }

  removeItem(key: string): void {
    this.characterCount -= this.getItemSize(key);
    if (this.items.delete(key)) this.onChange?.();
  }

  private getItemSize(key: string): number {
    const value = this.items.get(key);
    return value === undefined ? 0 : countCharacters(key) + countCharacters(value);
  }
}
