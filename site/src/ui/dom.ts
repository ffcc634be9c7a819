/** Finds the template's `#fl-<name>`. The prefix keeps a step's fragment from matching an id. */
export function getElement<T extends HTMLElement = HTMLElement>(
  name: string,
  root: ParentNode = document,
): T {
  const element = root.querySelector<T>(`#fl-${name}`);
  if (!element) throw new Error(`The page's template has no element #fl-${name}`);
  return element;
}

export function getOpenDialog(): HTMLDialogElement | null {
  return document.querySelector<HTMLDialogElement>("dialog[open]");
}

export function downloadFile(fileName: string, content: Blob | string): void {
  const link = document.createElement("a");
  // With a text MIME type, the browser may append ".txt" to `fileName`.
  const blob =
    content instanceof Blob ? content : new Blob([content], { type: "application/octet-stream" });
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
