// The page's side of worker.js. Browsers offer a worker only over HTTPS and on localhost.

const AFTER_MS = 1500;
const { version, worker: workerUrl = "", offlineList: list } = document.documentElement.dataset;

/** @param {boolean} isFinished whether the player has just finished this page's puzzle */
async function tellWorker(isFinished) {
  const puzzle = document.querySelector("link[data-keep]")?.getAttribute("href");
  const hasSignedOut = document.documentElement.hasAttribute("data-left-account");
  const visit = { list, version, puzzle, isFinished, hasSignedOut };
  (await navigator.serviceWorker.ready).active?.postMessage(visit);
}

/** Safari otherwise clears a site's storage after a week away. Firefox asks the player, so there it waits for a finish. */
function askForLastingStorage() {
  const ask = () => navigator.storage?.persist?.();
  if (navigator.userAgent.includes("Firefox"))
    document.addEventListener("tapa:finished", ask, { once: true });
  else ask();
}

/** Has pages fetched ahead. */
export async function keepCopies() {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => tellWorker(false));
  askForLastingStorage();
  if (!navigator.serviceWorker.controller) {
    await new Promise((resolve) => setTimeout(resolve, AFTER_MS));
    await navigator.serviceWorker.register(workerUrl);
  }
  document.addEventListener("tapa:finished", () => tellWorker(true));
  await tellWorker(false);
}
