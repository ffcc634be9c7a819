import { expect, onTestFinished, test, vi } from "vitest";
import { createToolClient } from "../../../src/features/tools/client";
import { encodePayload } from "../../../src/storage/link-encoding";
import { startTestSession } from "../../support/session";

async function startClient(fragment = "") {
  const { session, stage, page } = await startTestSession({ fragment });
  const send = vi.spyOn(session.stage, "send").mockImplementation(() => {});
  const client = createToolClient(session);
  onTestFinished(client.dispose);
  const sendResponse = (id: number, value: unknown) =>
    stage.emitEvent({ type: "tool", payload: { type: "response", id, value } });
  const waitForRequests = (count: number) =>
    vi.waitFor(() => expect(send).toHaveBeenCalledTimes(count), { interval: 1 });
  return { session, stage, page, client, send, sendResponse, waitForRequests };
}
type ClientContext = Awaited<ReturnType<typeof startClient>>;

test("responses are matched to requests by id", async () => {
  const { client, sendResponse, waitForRequests } = await startClient();
  const responses = [client.sendRequest("modules", {}), client.sendRequest("modules", {})];
  await waitForRequests(2);
  sendResponse(2, ["random"]);
  sendResponse(1, ["math"]);
  expect(await Promise.all(responses)).toEqual([["math"], ["random"]]);
});

test("a response that does not match its schema resolves to null", async () => {
  const { client, sendResponse, waitForRequests } = await startClient();
  const response = client.sendRequest("modules", {});
  await waitForRequests(1);
  sendResponse(1, [42]);
  expect(await response).toBeNull();
});

test("a request resolves to null after timeoutMs", async () => {
  const { client, send } = await startClient();
  expect(await client.sendRequest("modules", {}, 1)).toBeNull();
  expect(send).toHaveBeenCalledOnce();
});

const CANCELLATIONS: Record<string, (context: ClientContext) => void> = {
  "a new run": ({ session }) => session.runs.runFromTool({}),
  "a new iframe": ({ stage }) => stage.emitEvent({ type: "ready" }),
  "a stop": ({ stage }) => stage.emitEvent({ type: "status", status: "stopped" }),
  disposal: ({ client }) => client.dispose(),
};

test.for(Object.entries(CANCELLATIONS))("%s cancels a pending request", async ([, cancel]) => {
  const context = await startClient();
  const response = context.client.sendRequest("modules", {});
  await context.waitForRequests(1);
  cancel(context);
  context.sendResponse(1, ["math"]);
  expect(await response).toBeNull();
});

test("the student's own code is not sent to a stage that last ran shared code", async () => {
  const fragment = `#paint-it?code=${await encodePayload("x = 1")}`;
  const { session, client, send, waitForRequests } = await startClient(fragment);
  session.runs.runFromTool({});
  client.sendRequest("syntax", { file: "main.py", code: "x = 2" });
  await waitForRequests(1);
  session.draft.sharedProject.value = null;
  expect(await client.sendRequest("syntax", { file: "main.py", code: "own_code" }, 20)).toBeNull();
  expect(send).toHaveBeenCalledOnce();
});
