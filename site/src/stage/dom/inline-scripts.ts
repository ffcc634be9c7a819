/**
 * Denies untrusted code access to WebRTC, which no policy directive covers. The stage deletes the
 * constructor, but a nested `srcdoc` iframe has its own. That iframe inherits the stage's policy
 * and has another origin, so without `unsafe-inline` nothing can run in it. The stage's own inline
 * scripts and handler attributes are then run through `eval`, which stays allowed.
 */
const POLICY = "script-src 'unsafe-eval' 'wasm-unsafe-eval' blob:";
const CLASSIC_SCRIPT_TYPE = /^((text|application)\/javascript)?$/i;

// biome-ignore lint/security/noGlobalEval: runs the program's own scripts in the global scope
const evaluateGlobally = window.eval;
const startedScripts = new WeakSet<HTMLScriptElement>();
let isInlineBlocked = false;

function compileHandlers(element: Element): void {
  for (const { name, value } of element.attributes) {
    // The browser leaves a blocked handler null. Any other value was assigned by the program.
    if (!name.startsWith("on") || Reflect.get(element, name) !== null) continue;
    const body = `with (document) with (this.form ?? {}) with (this) {${value}\n}`;
    Reflect.set(element, name, function (this: Element, event: Event) {
      return Function("event", body).call(this, event);
    });
  }
}

function onMutations(mutations: MutationRecord[]): void {
  for (const { type, target, addedNodes } of mutations) {
    if (type === "attributes") compileHandlers(target as Element);
    for (const node of addedNodes) {
      if (node instanceof Element) [node, ...node.querySelectorAll("*")].forEach(compileHandlers);
    }
  }
}

/** Lasts as long as the iframe: a policy cannot be removed. */
export function blockInlineScripts(): void {
  isInlineBlocked = true;
  const policy = { httpEquiv: "Content-Security-Policy", content: POLICY };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  const attributeFilter = Object.keys(HTMLElement.prototype).filter((key) => key.startsWith("on"));
  const options = { subtree: true, childList: true, attributeFilter };
  new MutationObserver(onMutations).observe(document, options);
}

/** Runs `node` if it is an inline script that was blocked as it was inserted. */
export function runBlockedScript(node: unknown): void {
  if (!(isInlineBlocked && node instanceof HTMLScriptElement && node.isConnected)) return;
  if (node.src || !CLASSIC_SCRIPT_TYPE.test(node.type) || startedScripts.has(node)) return;
  startedScripts.add(node);
  try {
    evaluateGlobally(node.text);
  } catch (error) {
    reportError(error);
  }
}
