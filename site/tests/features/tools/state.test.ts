import { expect, onTestFinished, test, vi } from "vitest";
import { createToolClient } from "../../../src/features/tools/client";
import { createTools } from "../../../src/features/tools/state";
import { startTestSession } from "../../support/session";

async function startTools() {
  const { session, page } = await startTestSession();
  const [disposeAssist, disposeDrawer] = [vi.fn(), vi.fn()];
  const installAssist = vi.fn(() => disposeAssist);
  const installDrawer = vi.fn(() => disposeDrawer);
  const loaders = {
    loadAssist: vi.fn(async () => ({ createToolClient, installAssist })),
    loadDrawer: vi.fn(async () => ({ installDrawer })),
  };
  const tools = createTools(session, {} as ParentNode, loaders);
  onTestFinished(tools.dispose);
  return { tools, page, loaders, installAssist, installDrawer, disposeAssist, disposeDrawer };
}

const flushPromises = () => new Promise((resolve) => setTimeout(resolve));

test("the editor's assistance loads on demand, once, and without the drawer", async () => {
  const { tools, loaders, installAssist } = await startTools();
  expect(loaders.loadAssist).not.toHaveBeenCalled();
  tools.loadEditorAssist();
  tools.loadEditorAssist();
  await flushPromises();
  expect(loaders.loadAssist).toHaveBeenCalledOnce();
  expect(installAssist).toHaveBeenCalledOnce();
  expect(loaders.loadDrawer).not.toHaveBeenCalled();
});

test("each module is installed once, with the same client, and is disposed once", async () => {
  const { tools, installAssist, installDrawer, disposeAssist, disposeDrawer } = await startTools();
  tools.openDrawer();
  tools.loadEditorAssist();
  tools.openDrawer("Debugger");
  await flushPromises();
  expect([tools.isOpen.value, tools.activeTab.value]).toEqual([true, "Debugger"]);
  expect(installAssist).toHaveBeenCalledOnce();
  expect(installDrawer.mock.calls).toEqual(installAssist.mock.calls);
  tools.dispose();
  expect(tools.isOpen.value).toBe(false);
  expect(disposeAssist).toHaveBeenCalledOnce();
  expect(disposeDrawer).toHaveBeenCalledOnce();
});

test("a module that loads after disposal is not installed", async () => {
  const { tools, installAssist, installDrawer } = await startTools();
  tools.openDrawer();
  tools.dispose();
  await flushPromises();
  expect(installAssist).not.toHaveBeenCalled();
  expect(installDrawer).not.toHaveBeenCalled();
});

test("a step change clears the breakpoints of its own session only", async () => {
  const [first, second] = [await startTools(), await startTools()];
  first.tools.settings.breakpoints.value = { "main.py": [1] };
  second.tools.settings.breakpoints.value = { "main.py": [2] };
  await first.page.navigateTo("#play");
  expect(first.tools.settings.breakpoints.value).toEqual({});
  expect(second.tools.settings.breakpoints.value).toEqual({ "main.py": [2] });
});
