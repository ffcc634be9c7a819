// Browsers offer a service worker on https and localhost only. The site works without one.
{
  const worker = new URL("../../../sw.js", document.currentScript.src);
  const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));
  const registerWorker = async () => {
    // The worker downloads the whole site, which must not delay the first frame on a slow network.
    do await sleep(1000);
    while (document.querySelector('.status[data-status="loading"]'));
    await sleep(2000);
    await navigator.serviceWorker?.register(worker);
  };
  // Registration is rejected where storage is blocked, and the site then runs without it.
  addEventListener("load", () => registerWorker().catch(() => {}));
}
