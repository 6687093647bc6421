// The page's side of the service worker. Browsers offer one only over HTTPS and on localhost.

const AFTER_MS = 1500;
const { version, worker: workerUrl = "", offlineList: list } = document.documentElement.dataset;

async function tellWorker() {
  const worker = await navigator.serviceWorker.ready;
  const link = document.querySelector("link[data-keep]");
  const files = [...document.querySelectorAll("script[src], link[rel=stylesheet]")];
  worker.active?.postMessage({
    list,
    version,
    // Another tab may have signed in since this page was loaded.
    account: document.cookie.match(/(?:^|; )tapa_player=(account-\d+)/)?.[1] ?? "",
    path: location.pathname,
    files: files.map(
      (file) => new URL(file.getAttribute("src") ?? file.getAttribute("href") ?? "", location.href).href,
    ),
    puzzle: link?.getAttribute("href"),
    sort: link?.getAttribute("data-keep"),
    isSolved: !!document.querySelector(".play.is-finished"),
  });
}

/** The server has said that this page's day is over, so the next page should not be its copy again. */
export const awaitNewDay = () => navigator.serviceWorker?.controller?.postMessage("new day");

/** So that a device which is short of space clears other sites first. Firefox asks the player, so there it waits
 * for a finish. Safari grants it only to an installed app. */
function askForLastingStorage() {
  const ask = () => navigator.storage?.persist?.();
  if (navigator.userAgent.includes("Firefox"))
    document.addEventListener("tapa:finished", ask, { once: true });
  else ask();
}

/** Has pages fetched ahead. */
export async function keepCopies() {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", tellWorker);
  askForLastingStorage();
  if (!navigator.serviceWorker.controller) {
    await new Promise((resolve) => setTimeout(resolve, AFTER_MS));
    await navigator.serviceWorker.register(workerUrl);
  }
  for (const type of ["tapa:solved", "tapa:finished"]) document.addEventListener(type, tellWorker);
  // An installed app stays open for days.
  document.addEventListener("visibilitychange", () => document.hidden || tellWorker());
  addEventListener("online", () => document.hidden || tellWorker());
  await tellWorker();
}
