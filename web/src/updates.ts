// The page's side of `offline.ts`.

/** A build that has been fetched takes over at the next visit. Every tab then reloads, and its link keeps its state. */
export async function keepOffline(): Promise<void> {
  // It cannot be had without HTTPS or in some private windows, and the page then needs the network.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  let isCached = Boolean(workers?.controller);
  workers?.addEventListener("controllerchange", () => {
    if (isCached) location.reload();
    isCached = true;
  });
  const registration = await workers?.register("offline.js").catch(() => undefined);
  registration?.waiting?.postMessage("take over");
}
