/** The stage's entry point. The iframe's inline script evaluates this bundle and calls `start`. */
import type { ToStage } from "../protocol/messages";
import { type BootAssets, bootPython } from "./boot";
import { enqueueCommand, watchVisibility } from "./commands";
import { receiveAssets } from "./dom/assets";
import { preventFormNavigation } from "./dom/forms";
import { blockInlineScripts } from "./dom/inline-scripts";
import { watchKeys } from "./dom/keys";
import { setWindowSize, watchWindowSize } from "./dom/window-size";
import { bufferOutput, connectPort, sendMessage } from "./platform/channel";

export async function start(port: MessagePort): Promise<void> {
  // No content security policy covers WebRTC.
  for (const name of Object.getOwnPropertyNames(window)) {
    if (name.endsWith("RTCPeerConnection")) Reflect.deleteProperty(window, name);
  }
  // Reading this throws in a sandbox, which would break `from js import *`.
  Reflect.deleteProperty(window, "caches");
  console.log = (...values) => bufferOutput("out", `${values.map(String).join(" ")}\n`);
  const runtimeFiles = new Map<string, PromiseWithResolvers<Blob>>();
  const getDownload = (name: string) => {
    const download = runtimeFiles.get(name) ?? Promise.withResolvers();
    runtimeFiles.set(name, download);
    return download;
  };
  const snapshot = Promise.withResolvers<Blob | undefined>();
  const resources = Promise.withResolvers<Awaited<BootAssets["resources"]>>();

  connectPort(port);
  port.onmessage = ({ data }: MessageEvent<ToStage>) => {
    if (data.type === "runtime") getDownload(data.part).resolve(data.content);
    else if (data.type === "snapshot") snapshot.resolve(data.content);
    else if (data.type === "resources") resources.resolve(data);
    else if (data.type === "assets") receiveAssets(data.contents);
    else if (data.type === "ping") sendMessage({ type: "pong" });
    else if (data.type === "window-size") setWindowSize(data.windowSize, data.minIframeSize);
    else {
      if ("program" in data.command && data.command.program.untrusted) blockInlineScripts();
      enqueueCommand(data.run, data.command);
    }
  };
  try {
    await bootPython({
      getRuntimeFile: (name) => getDownload(name).promise,
      snapshot: snapshot.promise,
      resources: resources.promise,
    });
  } catch (error) {
    return sendMessage({ type: "boot-failed", reason: String(error) });
  }
  watchKeys();
  watchWindowSize();
  preventFormNavigation();
  watchVisibility();
  sendMessage({ type: "ready" });
}
