/** Replaces the document's elements for each run, and reports the content size to the page. */
import { reportDrawing, sendReport } from "../platform/channel";
import { replaceFileUrls } from "./files";
import { exposeWindowSize } from "./window-size";

const DEFAULT_STAGE = '<canvas id="canvas" width="600" height="600"></canvas>';
const BASE_STYLE = `
  html { background: white; color: #1b1f27; font: 16px/1.4 system-ui, sans-serif; overflow: hidden }
  body { margin: 0; width: fit-content; display: flow-root }
  canvas { display: block; touch-action: pinch-zoom }
  button, input, select { font: inherit }`;

let lastSize = "";
let resizeObserver: ResizeObserver | undefined;
let mutationObserver: MutationObserver | undefined;

function reportSize(): void {
  const { scrollWidth: width = 0, scrollHeight: height = 0 } = document.body ?? {};
  if (lastSize === `${width} ${height}`) return;
  lastSize = `${width} ${height}`;
  sendReport({ type: "size", width, height });
}

function watchFirstMutation(root: Element): void {
  mutationObserver?.disconnect();
  mutationObserver = new MutationObserver((_, observer) => {
    observer.disconnect();
    reportDrawing();
  });
  mutationObserver.observe(root, { subtree: true, childList: true, attributes: true });
}

/** The HTML may be a fragment or a whole page. Its scripts do not run. */
export function replaceContent(html: string | undefined): void {
  const source = `<!doctype html>${replaceFileUrls(html ?? DEFAULT_STAGE)}`;
  const {
    documentElement: root,
    head,
    scripts,
  } = new DOMParser().parseFromString(source, "text/html");
  for (const script of [...scripts]) script.remove();
  head.prepend(Object.assign(document.createElement("style"), { textContent: BASE_STYLE }));
  root.lang ||= "en";
  if (!head.querySelector("title")) head.insertAdjacentHTML("beforeend", "<title>Stage</title>");
  document.documentElement?.remove();
  document.append(root);
  scrollTo(0, 0);
  exposeWindowSize();
  lastSize = "";
  resizeObserver ??= new ResizeObserver(reportSize);
  resizeObserver.disconnect();
  resizeObserver.observe(document.body);
  watchFirstMutation(root);
}
