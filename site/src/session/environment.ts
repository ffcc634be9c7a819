import type { Dispose } from "../ui/disposer";

/** All that a session needs of the DOM and the URL. The `on…` methods return an unsubscriber. */
export interface SessionEnvironment {
  /** The page's origin and path. */
  getPageUrl(): string;
  /** With the leading `#`, or empty. */
  getFragment(): string;
  /** Adds no history entry, and does not call the `onFragmentChange` listeners. */
  replaceFragment(fragment: string): void;
  /** As `replaceFragment`, but adds a history entry. */
  pushFragment(fragment: string): void;
  onFragmentChange(listener: () => void): Dispose;
  /** Whether this page was opened by a link in a page with the same URL, such as its embed. */
  isOpenedBySamePage(): boolean;
  hasAnchor(id: string): boolean;
  reloadPage(): void;
  onPageHide(listener: () => void): Dispose;
  isStageFocused(): boolean;
  /** Calls `listener` whenever `isStageFocused()` may have changed. */
  onFocusChange(listener: () => void): Dispose;
  prefersReducedMotion(): boolean;
  scrollToPane(pane: "result" | "output"): void;
  scrollToPaneOnNextFrame(pane: "result" | "output"): void;
  downloadFile(fileName: string, content: Blob | string): void;
}
