import { type ComponentChildren, render } from "preact";
import { gettext } from "../i18n";
import { Button } from "./controls";
import { getOpenDialog } from "./dom";

/** Shows a modal dialog until it is closed. The browser then restores the focus. */
export function showDialog(
  title: string,
  renderContent: (close: () => void) => ComponentChildren,
  className = "",
): void {
  // A second click may arrive while the dialog's chunk is loading.
  if (getOpenDialog()) return;
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const close = () => dialog.close();
  dialog.className = className;
  dialog.setAttribute("aria-labelledby", "fl-dialog-title");
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => {
    render(null, dialog);
    dialog.remove();
  });
  render(
    <>
      <div class="dialog-top">
        <h2 id="fl-dialog-title">{title}</h2>
        <Button icon="close" label={gettext("Close")} onClick={close} />
      </div>
      <div class="dialog-body">{renderContent(close)}</div>
    </>,
    dialog,
  );
  dialog.showModal();
}
