/**
 * Forwards shortcuts to the page, prevents keyboard scrolling, and releases pressed keys on blur.
 */
import { sendReport } from "../platform/channel";
import { reportWarning } from "../platform/warnings";

const SCROLLING_KEYS = /^(Arrow|Page|Home$|End$| $)/;
const KEY_EVENTS = ["keydown", "keyup", "keypress"];
const FOCUSABLE =
  "[tabindex], [contenteditable], a[href], button, input, select, textarea, summary, [controls]";
const KEY_CODES: Record<string, number> = {
  " ": 32,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};

const pressedKeys = new Map<string, KeyboardEventInit>();
let hasReportedListener = false;

export function dispatchKey(isDown: boolean, init: KeyboardEventInit): void {
  const keyCode = init.keyCode ?? KEY_CODES[init.key ?? ""];
  const event = { ...init, keyCode, which: keyCode, bubbles: true, cancelable: true };
  const target = document.activeElement ?? document;
  target.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", event));
}

function releaseAllKeys(): void {
  for (const init of [...pressedKeys.values()]) dispatchKey(false, init);
}

function consumesKey(target: EventTarget | null, key: string): boolean {
  const controls = `input, textarea, select, [contenteditable]${key === " " ? ", button, summary" : ""}`;
  return target instanceof Element && target.matches(controls);
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.isTrusted) return;
  const { key, code, keyCode } = event;
  pressedKeys.set(code, { key, code, keyCode });
  if (key === "Escape") sendReport({ type: "shortcut", action: "leave" });
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    sendReport({ type: "shortcut", action: "run" });
  }
  if (SCROLLING_KEYS.test(key) && !consumesKey(event.target, key)) event.preventDefault();
}

function onKeyUp(event: KeyboardEvent): void {
  pressedKeys.delete(event.code);
  // macOS sends no keyup for a key that is released while Cmd is down.
  if (event.key === "Meta") releaseAllKeys();
}

/** Defers a program's `focus()` until the stage has focus, so the editor never loses it. */
function deferFocus(): void {
  const { focus } = HTMLElement.prototype;
  let pendingFocus: HTMLElement | undefined;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
    else pendingFocus = this;
  };
  addEventListener("focus", () => {
    if (pendingFocus) focus.call(pendingFocus, { preventScroll: true });
    pendingFocus = undefined;
  });
}

/** `preventDefault()` on a press also cancels the browser's own focus change. */
function focusOnPress(): void {
  const focusWindow = window.focus.bind(window);
  const onPress = ({ isTrusted, type, pointerType }: PointerEvent) => {
    // A touch counts as user activation only at `pointerup`, and some browsers require that.
    if (isTrusted && (type === "pointerdown" || pointerType !== "mouse")) focusWindow();
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onPress, true);
}

export function watchKeys(): void {
  deferFocus();
  focusOnPress();
  addEventListener("keydown", onKeyDown, true);
  addEventListener("keyup", onKeyUp, true);
  addEventListener("blur", releaseAllKeys);
}

/** Key events go to the focused element, or to the body, and bubble from there. */
function canReceiveKeys(element: HTMLElement): boolean {
  const isFocusable = element.tabIndex >= 0 || element.matches(FOCUSABLE);
  return isFocusable || element.contains(document.body) || !!element.querySelector(FOCUSABLE);
}

export function trackKeyListener(target: unknown, type: string): void {
  if (!type.startsWith("key")) return;
  if (KEY_EVENTS.includes(type) && target instanceof HTMLElement && !canReceiveKeys(target)) {
    reportWarning("unfocusable-listener", target.localName, () => ({ event_type: type }));
  }
  if (hasReportedListener) return;
  hasReportedListener = true;
  sendReport({ type: "listens-for-keys" });
}

export function resetKeyListeners(): void {
  hasReportedListener = false;
}
