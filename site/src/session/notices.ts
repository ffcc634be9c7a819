/** Messages to the student, on screen and through a screen reader. */
import { signal } from "@preact/signals";
import { gettext } from "../i18n";
import type { Disposer } from "../ui/disposer";
import type { SessionEnvironment } from "./environment";

export interface NoticeAction {
  label: string;
  onSelect: () => void;
}

export interface Notice {
  /** Identifies a notice that the session dismisses by itself. */
  code?: "draft-replaced";
  text: string;
  isWarning?: boolean;
  action?: NoticeAction;
}

export type Notices = ReturnType<typeof createNotices>;

export function createNotices(environment: SessionEnvironment, disposer: Disposer) {
  /** It lasts until it is dismissed, or the step changes. */
  const currentNotice = signal<Notice | null>(null);
  /** `count` makes a repeated `text` a DOM change, which is what screen readers speak. */
  const announcement = signal({ text: "", count: 0 });

  function announce(text: string): void {
    announcement.value = { text: text.replaceAll("`", ""), count: announcement.peek().count + 1 };
  }

  function showNotice(notice: Notice): void {
    currentNotice.value = notice;
    announce(notice.text);
  }

  function showWarning(text: string, action?: NoticeAction): void {
    showNotice({ text, isWarning: true, action });
  }

  function dismissNotice(): void {
    currentNotice.value = null;
  }

  /** Awaits a dynamic import, and reports its failure. After disposal, `onLoad` is not called. */
  function loadModule<T>(modulePromise: Promise<T>, onLoad: (module: T) => unknown): void {
    modulePromise.then(
      (module) => disposer.isDisposed || onLoad(module),
      (error: Error) => {
        const fileName = /[^/\s]+\.js/.exec(error.message)?.[0];
        // Browsers cache a failed import until the page unloads.
        const action = { label: gettext("Retry"), onSelect: () => environment.reloadPage() };
        const text = fileName
          ? gettext("Could not load {fileName}. Check your connection.", { fileName })
          : gettext("Could not load a part of the page. Check your connection.");
        showWarning(text, action);
      },
    );
  }

  return {
    currentNotice,
    announcement,
    announce,
    showNotice,
    showWarning,
    dismissNotice,
    loadModule,
  };
}
