/** The lazy chunk with the tabs under the editor, and the rewind bar under the stage. */
import { signal } from "@preact/signals";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { gettext } from "../../i18n";
import { Button } from "../../ui/controls";
import { createDisposer } from "../../ui/disposer";
import { getElement } from "../../ui/dom";
import type { ToolClient } from "./client";
import { startLiveMode } from "./editor/live-mode";
import { createTweaks } from "./editor/tweaks";
import { createInspector } from "./inspector";
import { Console } from "./panels/Console";
import { Debugger } from "./panels/Debugger";
import type { PanelProps } from "./panels/props";
import { RewindBar } from "./panels/RewindBar";
import { Time } from "./panels/Time";
import { Variables } from "./panels/Variables";
import { createRerun } from "./rerun";
import { TABS, type Tab, type Tools } from "./state";
import css from "./styles/drawer.css" with { type: "text" };

const PANELS = { Variables, Console, Time, Debugger };
const TAB_LABELS: Record<Tab, string> = {
  Variables: gettext("Variables"),
  Console: gettext("Console"),
  Time: gettext("Time"),
  Debugger: gettext("Debugger"),
};
const TAB_OFFSETS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function Drawer(props: PanelProps) {
  const { activeTab, isOpen, root } = props.tools;
  const { isLive } = props.tools.settings;
  const focusActiveTab = () => getElement(`tab-${activeTab.value}`, root).focus();

  function closeDrawer(): void {
    isOpen.value = false;
    getElement("tools-button", root).focus();
  }

  function onTabKey({ key }: KeyboardEvent): void {
    const offset = TAB_OFFSETS[key];
    if (!offset) return;
    activeTab.value = TABS.at((TABS.indexOf(activeTab.value) + offset) % TABS.length) as Tab;
    focusActiveTab();
  }

  useEffect(() => {
    // The drawer is far from its button in the tab order.
    if (document.activeElement === getElement("tools-button", root)) focusActiveTab();
  }, []);
  const Panel = PANELS[activeTab.value];
  return (
    <section class="drawer" aria-label={gettext("Tools")}>
      <div class="bar">
        <div class="tabs" role="tablist" aria-label={gettext("Tools")} onKeyDown={onTabKey}>
          {TABS.map((name) => (
            <button
              type="button"
              role="tab"
              id={`fl-tab-${name}`}
              aria-selected={name === activeTab.value}
              aria-controls="fl-panel"
              tabIndex={name === activeTab.value ? 0 : -1}
              onClick={() => {
                activeTab.value = name;
              }}
            >
              {TAB_LABELS[name]}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <label class="live" title={gettext("Run the code as you type it")}>
          <input
            type="checkbox"
            checked={isLive.value}
            onChange={({ currentTarget }) => {
              isLive.value = currentTarget.checked;
            }}
          />
          {gettext("Live")}
        </label>
        <Button icon="close" label={gettext("Close the tools")} onClick={closeDrawer} />
      </div>
      <div
        class="panel"
        id="fl-panel"
        role="tabpanel"
        aria-labelledby={`fl-tab-${activeTab.value}`}
      >
        <Panel {...props} />
      </div>
    </section>
  );
}

/** Mounts the drawer whenever `tools.isOpen` is true. Returns the disposer. */
export function installDrawer(tools: Tools, client: ToolClient): () => void {
  const inspector = createInspector(tools, client);
  const props: PanelProps = { tools, client, inspector, consoleEntries: signal([]) };
  const rerun = createRerun(tools, client, inspector);
  const extensions = createTweaks(rerun);
  let removeExtensions: (() => void) | undefined;

  function setMounted(isMounted: boolean): void {
    render(isMounted && <Drawer {...props} />, getElement("drawer", tools.root));
    render(isMounted && <RewindBar {...props} />, getElement("tools", tools.root));
    removeExtensions?.();
    removeExtensions = isMounted ? tools.session.editor.addExtension(extensions) : undefined;
  }

  // These rules are in this chunk, as the page's own stylesheet blocks the first paint.
  const style = Object.assign(document.createElement("style"), { textContent: css });
  document.head.append(style);

  const disposer = createDisposer();
  disposer.add(
    () => style.remove(),
    inspector.dispose,
    startLiveMode(tools, rerun),
    () => setMounted(false),
    tools.isOpen.subscribe(setMounted),
  );
  return () => disposer.dispose();
}
