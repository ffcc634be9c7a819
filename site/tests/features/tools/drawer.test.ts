// @vitest-environment happy-dom
import { expect, onTestFinished, test, vi } from "vitest";
import { createTools } from "../../../src/features/tools/state";
import { startTestSession } from "../../support/session";

async function openDrawer() {
  const { session } = await startTestSession();
  const send = vi.spyOn(session.stage, "send").mockImplementation(() => {});
  const root = document.body.appendChild(document.createElement("div"));
  root.innerHTML = '<p id="fl-tools-button"></p><p id="fl-drawer"></p><p id="fl-tools"></p>';
  const tools = createTools(session, root, {
    loadAssist: () => import("../../../src/features/tools/assist"),
    loadDrawer: () => import("../../../src/features/tools/drawer"),
  });
  onTestFinished(() => {
    tools.dispose();
    root.remove();
  });
  tools.openDrawer();
  await vi.waitUntil(() => tools.isOpen.value, { timeout: 30_000 });
  const getMountedState = () => ({
    elementCount: root.querySelectorAll(".drawer, .rewind-bar").length,
    extensionCount: session.editor.extensions.value.length,
    hasToolSettings: session.runs.toolSettings.value !== undefined,
  });
  return { tools, send, getMountedState };
}

test("disposal unmounts one session's tools, and leaves another's open", async () => {
  const [first, second] = [await openDrawer(), await openDrawer()];
  const open = { elementCount: 2, extensionCount: 2, hasToolSettings: true };
  expect(first.getMountedState()).toEqual(open);
  expect(document.head.querySelectorAll("style")).toHaveLength(2);

  first.tools.dispose();

  const disposed = { elementCount: 0, extensionCount: 0, hasToolSettings: false };
  expect(first.getMountedState()).toEqual(disposed);
  expect(first.send).toHaveBeenLastCalledWith({ type: "tool", request: { type: "close" } });
  expect(second.getMountedState()).toEqual(open);
  expect(document.head.querySelectorAll("style")).toHaveLength(1);
});
