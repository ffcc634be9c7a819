/** Queues callbacks as event loop tasks. Unlike timers, messages are never throttled. */
const { MessageChannel } = window;
const callbacks: (() => void)[] = [];
let channel: MessageChannel | undefined;

function createChannel(): MessageChannel {
  const newChannel = new MessageChannel();
  newChannel.port1.onmessage = () => callbacks.shift()?.();
  return newChannel;
}

export function queueTask(callback: () => void): void {
  callbacks.push(callback);
  channel ??= createChannel();
  channel.port2.postMessage(null);
}

export const waitForNextTask = (): Promise<void> => new Promise(queueTask);
