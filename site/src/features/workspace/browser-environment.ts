import type { SessionEnvironment } from "../../session/environment";
import { createDisposer, type Dispose } from "../../ui/disposer";
import { downloadFile, getElement } from "../../ui/dom";

function addWindowListener(type: string, listener: () => void): Dispose {
  addEventListener(type, listener);
  return () => removeEventListener(type, listener);
}

const getPageUrl = () => location.origin + location.pathname;

/** The environment of a session that owns the page's URL, and whose panes are in `root`. */
export function createBrowserEnvironment(root: ParentNode): SessionEnvironment {
  // An animation frame may come after the panes have been removed.
  const scrollToPane = (pane: string) =>
    root.querySelector(`#fl-${pane}`)?.scrollIntoView({ block: "nearest" });
  return {
    getPageUrl,
    getFragment: () => location.hash,
    replaceFragment: (fragment) => history.replaceState(null, "", fragment),
    pushFragment: (fragment) => history.pushState(null, "", fragment),
    onFragmentChange: (listener) => addWindowListener("hashchange", listener),
    isOpenedBySamePage() {
      const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      // A reload does not count: `location.reload()` makes the page its own referrer.
      return entry?.type === "navigate" && document.referrer.replace(/\?.*/, "") === getPageUrl();
    },
    hasAnchor: (id) => document.getElementById(id) !== null,
    reloadPage: () => location.reload(),
    onPageHide: (listener) => addWindowListener("pagehide", listener),
    isStageFocused: () => getElement("stage", root).contains(document.activeElement),
    onFocusChange(listener) {
      const disposer = createDisposer();
      // An iframe gets no focus events: its parent window gets `blur`, just before the focus moves.
      for (const type of ["blur", "focus", "focusin"]) {
        disposer.listen(window, type, () => disposer.setTimeout(listener));
      }
      return disposer.dispose;
    },
    prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
    scrollToPane,
    scrollToPaneOnNextFrame: (pane) => requestAnimationFrame(() => scrollToPane(pane)),
    downloadFile,
  };
}
