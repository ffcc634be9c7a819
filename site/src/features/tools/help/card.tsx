import { type ComponentChildren, render } from "preact";
import { gettext } from "../../../i18n";
import { InlineCodeText } from "../../../ui/controls";

/** The documentation of one name. */
export interface Help {
  name: string;
  /** What follows the name: `(x, y)` for a function, ` = 0` for a value. */
  signature: string;
  help: string;
  url?: string;
}

export function renderCard(content: ComponentChildren): HTMLElement {
  const element = document.createElement("div");
  element.className = "help-card";
  render(content, element);
  return element;
}

export function renderHelpCard({ name, signature, help, url }: Help): HTMLElement {
  return renderCard(
    <>
      <samp>
        <b>{name}</b>
        {signature}
      </samp>
      {help && (
        <p>
          <InlineCodeText text={help} />
        </p>
      )}
      {url && (
        // `mousedown` would move the focus from the editor, and close the card before the click.
        <a
          href={url}
          target="_blank"
          rel="noreferrer"
          onMouseDown={(event) => event.preventDefault()}
        >
          {gettext("{name} on MDN", { name })}
        </a>
      )}
    </>,
  );
}
