// Runs on every page before its first paint. docs/developers/front-end.md describes the stored keys.
try {
  const page = document.documentElement;
  const SIGNED_IN = "tapa:signed-in";
  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
  /** The server sets it in the reply that signs in or out, so it is right on a copy of a page too. */
  const signedIn = () => cookie("tapa_player").match(/^(account-\d+):(.+)$/) ?? [];
  const [, account = "", name = ""] = signedIn();
  Object.assign(page.dataset, { account, name: decodeURIComponent(name) });

  if (page.hasAttribute("data-public") && (cookie("tapa_player") || cookie("tapa_notices"))) {
    page.toggleAttribute("data-starting", true);
    const show = () => page.removeAttribute("data-starting");
    addEventListener("DOMContentLoaded", show);
    // That event waits for the scripts, which a stalled line may never bring.
    setTimeout(show, 3000);
  }
  // Back may bring a page out of the browser's memory after a sign-in or a sign-out.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && (signedIn()[1] ?? "") !== account) location.reload();
  });
  // Another tab has signed out, or in as someone else. A guest's page carries on as the account.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === SIGNED_IN && newValue !== account && (account || !newValue)) location.reload();
  });

  /** @param {(key: string) => boolean} isStale */
  const forget = (isStale) => {
    for (const key of Object.keys(localStorage).filter(isStale)) localStorage.removeItem(key);
  };
  if (cookie("signed_out")) {
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
    document.cookie = "signed_out=; max-age=0; path=/";
    page.toggleAttribute("data-left-account", true);
    forget((key) => key === SIGNED_IN || key.startsWith("tapa:guest:"));
  }
  if (account) localStorage.setItem(SIGNED_IN, account);
  // A session that ended by itself, as after a change of password, leaves the account's marks in place.
  const last = localStorage.getItem(SIGNED_IN);
  page.toggleAttribute("data-signed-out", !!last && !account);
  forget((key) => key.startsWith("tapa:account:") && !key.startsWith(`tapa:account:${last}:`));
  if (account) forget((key) => /^tapa:guest:(grid|progress):/.test(key));

  const settings = JSON.parse(localStorage.getItem("tapa:settings") ?? "{}");
  if (settings.theme) page.dataset.theme = settings.theme;
  page.toggleAttribute("data-untimed", settings.timer === false);
  page.toggleAttribute("data-welcomed", settings.welcomed === true);
  page.toggleAttribute("data-knows-rules", settings.solved >= 3);
} catch {
  // Storage is blocked or unreadable, so the defaults stand.
}
