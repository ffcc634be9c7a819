/** The theme, text size and pane sizes. All sites on an origin share them. */
import { createDisposer, type Dispose } from "./disposer";
import { getElement } from "./dom";

const STORAGE_KEY = "framelab.v1 display";

/** base.html copies the stored settings to the root element, where the style sheets read them. */
export function getDisplaySetting(name: string): string | undefined {
  return document.documentElement.dataset[name];
}

export function setDisplaySetting(name: string, value: string): void {
  document.documentElement.dataset[name] = value;
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...stored, [name]: value }));
  } catch {
    // Without storage, the setting lasts until the page unloads.
  }
}

export function connectDisplayMenu(): Dispose {
  const disposer = createDisposer();
  for (const input of getElement("display").querySelectorAll("input")) {
    if (getDisplaySetting(input.name) === input.value) input.checked = true;
    disposer.listen(input, "change", () => setDisplaySetting(input.name, input.value));
  }
  return disposer.dispose;
}
