// Under `framelab serve`, notifies the page when its lab has been rebuilt.
{
  const script = new URL(document.currentScript.src);
  let version = script.searchParams.get("version");
  const socketUrl = new URL(`../../../.live${script.search}`, script);
  // The 404 page is served at any URL, and reloads when a lab appears there.
  if (!socketUrl.searchParams.has("page")) {
    const directory = decodeURIComponent(location.pathname).replace(/^\/|\/(index\.html)?$/g, "");
    socketUrl.searchParams.set("page", `${directory.normalize()}/index.html`);
  }
  socketUrl.protocol = socketUrl.protocol.replace("http", "ws");
  // A student, on another machine, is never interrupted.
  const isAuthor = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

  const connect = (retryDelayMs) => {
    const socket = new WebSocket(socketUrl);
    socket.onmessage = ({ data }) => {
      retryDelayMs = 1000;
      if (data === version) return;
      version = data;
      const shouldReload = dispatchEvent(new Event("framelab:updated", { cancelable: true }));
      if (shouldReload && isAuthor) location.reload();
    };
    socket.onclose = () => setTimeout(connect, retryDelayMs, Math.min(retryDelayMs * 2, 30_000));
  };
  connect(1000);
}
