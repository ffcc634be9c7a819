/** The state of one session's tools. It is in the first download; the rest loads on demand. */
import { batch, type Signal, signal } from "@preact/signals";
import type { DebugAction } from "../../protocol/tool-messages";
import type { LabSession } from "../../session/lab-session";
import { createDisposer } from "../../ui/disposer";
import type { ToolClient } from "./client";
import { clearProgramSettings, createSettings, type Settings } from "./settings";

export const TABS = ["Variables", "Console", "Time", "Debugger"] as const;
export type Tab = (typeof TABS)[number];

export interface Tools {
  session: LabSession;
  /** Contains the elements that the drawer and the rewind bar render into. */
  root: ParentNode;
  settings: Settings;
  isOpen: Signal<boolean>;
  activeTab: Signal<Tab>;
  /** Resumes the program. Null unless the debugger has paused it at a line. */
  resumeDebugger: Signal<((action: DebugAction) => void) | null>;
  /** The id of the displayed history entry. Null displays the current state. */
  selectedEntryId: Signal<number | null>;
  openDrawer(tab?: Tab): void;
  /** Loads and installs the editor's assistance. Only the first call has an effect. */
  loadEditorAssist(): void;
  dispose(): void;
}

interface AssistModule {
  createToolClient(session: LabSession): ToolClient;
  installAssist(tools: Tools, client: ToolClient): () => void;
}

interface DrawerModule {
  installDrawer(tools: Tools, client: ToolClient): () => void;
}

/** The entry point supplies these dynamic imports, as both modules import this one. */
export interface ToolLoaders {
  loadAssist(): Promise<AssistModule>;
  loadDrawer(): Promise<DrawerModule>;
}

export function createTools(session: LabSession, root: ParentNode, loaders: ToolLoaders): Tools {
  const disposer = createDisposer();
  let client: ToolClient | undefined;
  let isAssistRequested = false;
  let isDrawerInstalled = false;

  function loadModule<Module>(promise: Promise<Module>, onLoad: (module: Module) => void): void {
    session.notices.loadModule(promise, (module) => {
      if (!disposer.isDisposed) onLoad(module);
    });
  }

  /** Returns the client, which the drawer shares so that request ids are unique. */
  function installAssistOnce(module: AssistModule): ToolClient {
    if (!client) {
      client = module.createToolClient(session);
      disposer.add(client.dispose, module.installAssist(tools, client));
    }
    return client;
  }

  const tools: Tools = {
    session,
    root,
    settings: createSettings(),
    isOpen: signal(false),
    activeTab: signal<Tab>("Variables"),
    resumeDebugger: signal(null),
    selectedEntryId: signal(null),
    openDrawer(tab = tools.activeTab.value) {
      loadModule(Promise.all([loaders.loadDrawer(), loaders.loadAssist()]), ([drawer, assist]) => {
        if (!isDrawerInstalled)
          disposer.add(drawer.installDrawer(tools, installAssistOnce(assist)));
        isDrawerInstalled = true;
        batch(() => {
          tools.activeTab.value = tab;
          tools.isOpen.value = true;
        });
      });
    },
    loadEditorAssist() {
      if (!isAssistRequested) loadModule(loaders.loadAssist(), installAssistOnce);
      isAssistRequested = true;
    },
    dispose() {
      tools.isOpen.value = false;
      disposer.dispose();
    },
  };
  disposer.add(session.draft.step.subscribe(() => clearProgramSettings(tools.settings)));
  return tools;
}
