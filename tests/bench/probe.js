/**
 * Times frames from outside, in the same way for every peer. It runs before a page's own scripts.
 *
 * A frame starts when the browser calls back, and ends when the callback and the microtasks after
 * it are done, which includes Framelab's replay. A frame that Framelab preempts, to handle Stop,
 * ends in the task after the program has left it.
 */
(function install() {
  // `performance.now` is rounded to 0.1 ms, which is more than a small scene takes.
  const now = () => chrome.benchmarking.hiResTime() / 1000;
  const wallClock = Date.now;
  const request = requestAnimationFrame.bind(window);
  const send = top.postMessage.bind(top);
  const nextTask = new MessageChannel();
  let run;
  let callbackTime = null;
  let frame = null;
  let updates = null;

  window.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      callbackTime = now();
      callback(time);
    });
    request(() => {
      callbackTime = null;
      endFrame();
    });
    return id;
  };
  nextTask.port1.onmessage = endFrame;

  function endFrame() {
    if (!frame?.hasLeft) return;
    const { start, isLast } = frame;
    const script = now() - start;
    frame = null;
    run.firstFrame ??= wallClock();
    run.count++;
    // The screenshot delays the frame after it, so that one is part of the warm-up too.
    if (run.count === run.warmUp - 1) run.screenshot = captureScreenshot();
    if (run.count > run.warmUp && start) run.frames.push({ count: run.count, start, script });
    if (isLast) send({ probeResult: run }, "*");
  }

  function captureScreenshot() {
    const canvas = document.querySelector("canvas");
    const copy = Object.assign(document.createElement("canvas"), { width: 600, height: 600 });
    copy.getContext("2d").drawImage(canvas, 0, 0);
    return copy.toDataURL();
  }

  window.probe = {
    begin(warmUp, seconds) {
      run = { warmUp, seconds, count: 0, frames: [] };
    },
    enter() {
      // A frame that had to wait for other work begins outside its callback, and is not timed.
      frame = { start: callbackTime };
    },
    /** Whether to draw another frame. */
    leave() {
      const { frames, seconds } = run;
      const hasEnoughSamples = frames.length >= 2 && now() - frames[0].start > seconds * 1000;
      Object.assign(frame, { hasLeft: true, isLast: hasEnoughSamples || seconds === 0 });
      if (callbackTime === null) nextTask.port2.postMessage(null);
      return !frame.isLast;
    },
    /** Reading pixels waits for rasterization. `coverage` counts the painted cells of 20 by 20. */
    finishPicture() {
      const context = new OffscreenCanvas(600, 600).getContext("2d");
      context.fillStyle = "white";
      context.fillRect(0, 0, 600, 600);
      for (const canvas of document.querySelectorAll("canvas")) {
        context.drawImage(canvas, 0, 0, 600, 600);
      }
      const { data } = context.getImageData(0, 0, 600, 600);
      const endTime = wallClock();
      const paintedCells = new Set();
      data.forEach((value, index) => {
        if (value < 200)
          paintedCells.add(`${Math.floor(index / 48_000)} ${Math.floor((index % 2400) / 80)}`);
      });
      send({ probeResult: { endTime, coverage: paintedCells.size } }, "*");
    },
    /** For a program that animates by a timer. Returns false once `seconds` have passed. */
    countUpdate(seconds) {
      updates ??= { start: now(), count: 0, frameCount: 0, isFrameRequested: false };
      const current = updates;
      const elapsedSeconds = (now() - current.start) / 1000;
      if (elapsedSeconds > seconds) {
        const updateRate = current.count / elapsedSeconds;
        send({ probeResult: { updateRate, frameRate: current.frameCount / elapsedSeconds } }, "*");
        updates = null;
        return false;
      }
      current.count++;
      if (!current.isFrameRequested) {
        request(() => {
          current.frameCount++;
          current.isFrameRequested = false;
        });
      }
      current.isFrameRequested = true;
      return true;
    },
  };

  if (window !== top) return;

  let resolveResult;
  window.expectRun = () => {
    window.probeResult = new Promise((resolve) => {
      resolveResult = resolve;
    });
  };
  expectRun();
  addEventListener("error", ({ message }) => resolveResult({ error: message }));
  addEventListener("message", (event) => {
    if (!event.data?.probeResult) return;
    event.stopImmediatePropagation();
    resolveResult(event.data.probeResult);
  });

  // The driver cannot reach a sandboxed frame before its scripts run, so the probe is injected there.
  const srcdoc = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
  Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
    ...srcdoc,
    set(html) {
      const script = `\u003cscript>(${install})()\u003c/script>`;
      srcdoc.set.call(
        this,
        html.replace(/(?=\u003cscript)/, () => script),
      );
    },
  });
})();
