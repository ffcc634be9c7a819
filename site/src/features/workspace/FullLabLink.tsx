import { useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { isContentError, reportFailure } from "../../session/failures";
import { Icon } from "../../ui/controls";
import { useSession } from "./context";

/** The embed's link to the full lab. The work is added to its URL on use, not on each key press. */
export function FullLabLink() {
  const { handoff, notices } = useSession();
  const { createHandoffUrl, getFullLabUrl } = handoff;
  const anchor = useRef<HTMLAnchorElement>(null);

  // A middle click and the context menu read `href` without a click event.
  const updateHref = async () => {
    const url = await createHandoffUrl().catch(() => getFullLabUrl());
    anchor.current?.setAttribute("href", url);
  };
  const openUrl = (href: string) =>
    Object.assign(anchor.current?.cloneNode() as HTMLAnchorElement, { href }).click();
  const openFullLab = async (event: MouseEvent) => {
    event.preventDefault();
    try {
      openUrl(await createHandoffUrl());
    } catch (error) {
      if (!isContentError(error)) return reportFailure(notices, error);
      const action = {
        label: gettext("Open without it"),
        onSelect: () => openUrl(getFullLabUrl()),
      };
      notices.showWarning(error.message, action);
    }
  };

  return (
    <a
      ref={anchor}
      class="button quiet small"
      href={getFullLabUrl()}
      target="_blank"
      rel="noopener"
      // The full lab trusts the work by its referrer, which a host's default policy may omit.
      referrerpolicy="same-origin"
      onPointerEnter={updateHref}
      onPointerDown={updateHref}
      onFocus={updateHref}
      onClick={openFullLab}
    >
      {gettext("Open the full lab")}
      <Icon name="outside" />
    </a>
  );
}
