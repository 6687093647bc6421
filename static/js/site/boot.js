// Runs on every page before its first paint. docs/developers/front-end.md describes the stored keys.
{
  const page = document.documentElement;
  const SIGNED_IN = "tapa:signed-in";
  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
  /** @param {string} name @param {string} value @param {number} seconds */
  const setCookie = (name, value, seconds) => {
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
    document.cookie = `${name}=${value}; max-age=${seconds}; path=/; samesite=lax`;
  };
  /** The server sets it in the reply that signs in or out, so it is right on a copy of a page too. */
  const signedIn = () => cookie("tapa_player").match(/^(account-\d+):(.+)$/) ?? [];
  const [, account = "", name = ""] = signedIn();
  /** @param {RegExp} keys */
  const forget = (keys) => {
    for (const key of Object.keys(localStorage)) if (keys.test(key)) localStorage.removeItem(key);
  };

  /** Returns whether the server had another zone. */
  const reportZone = () => {
    if (page.dataset.zone) return false;
    const before = cookie("tapa_zone") || "UTC";
    setCookie("tapa_zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC", 365 * 24 * 3600);
    return (cookie("tapa_zone") || "UTC") !== before;
  };

  const ownDate = () => {
    const numbers = /** @type {const} */ ({ year: "numeric", month: "2-digit", day: "2-digit" });
    const [month, , day, , year] = Intl.DateTimeFormat("en-US", { ...numbers, timeZone: page.dataset.zone })
      .formatToParts(Date.now() + Number(page.dataset.skew ?? 0))
      .map(({ value }) => value);
    return `${year}-${month}-${day}`;
  };

  /** A first visit was made for the date in UTC, and a copy for the day on which it was fetched. */
  const showOwnDay = () => {
    const { today, copies } = page.dataset;
    const [url, isMoved] = [new URL(location.href), reportZone()];
    document.addEventListener("visibilitychange", reportZone);
    const best = copies?.split(" ").findLast((day) => day <= ownDate());
    if (url.searchParams.has("day")) {
      url.searchParams.delete("day");
      history.replaceState(null, "", url);
    } else if (best && best !== today) {
      url.searchParams.set("day", best);
      stop();
      location.replace(url);
    } else if (isMoved && !copies && today !== ownDate()) {
      stop();
      location.reload();
    }
  };

  const waitForPlayer = () => {
    Object.assign(page.dataset, { account, name: decodeURIComponent(name) });
    if (!page.hasAttribute("data-public") || !(cookie("tapa_player") || cookie("tapa_notices"))) return;
    page.toggleAttribute("data-starting", true);
    const show = () => page.removeAttribute("data-starting");
    addEventListener("DOMContentLoaded", show);
    // That event waits for the scripts, which a stalled line may never bring.
    setTimeout(show, 3000);
  };

  const followOtherPages = () => {
    // Back may bring a page out of the browser's memory after a sign-in or a sign-out.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted && (signedIn()[1] ?? "") !== account) location.reload();
    });
    // Another tab has signed out, or in as someone else. A guest's page carries on as the account.
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key !== SIGNED_IN || newValue === account || (newValue && !account)) return;
      location.reload();
      // As it goes, a play page stores its last moments, which a sign-out must not leave behind.
      if (oldValue === account && newValue === null)
        addEventListener("pagehide", () => forget(RegExp(`^tapa:account:${account}:`)));
    });
  };

  /** What an account has yet to send waits for it, unseen, unless it has signed out on purpose. */
  const forgetOthers = () => {
    if (cookie("signed_out")) {
      const [left] = cookie("signed_out").match(/^account-\d+$/) ?? [localStorage.getItem(SIGNED_IN)];
      setCookie("signed_out", "", 0);
      forget(RegExp(`^(${SIGNED_IN}$|tapa:guest:|tapa:account:${left}:)`));
    }
    const last = account || localStorage.getItem(SIGNED_IN);
    page.toggleAttribute("data-signed-out", !!last && !account);
    forget(RegExp(`^tapa:account:(?!${last}:)[^:]*:(?!unsent)`));
    if (!account) return;
    forget(/^tapa:guest:(grid|progress):/);
    localStorage.setItem(SIGNED_IN, account);
    // What the guest left unsent, and their drafts, are now this account's, and must not go to whoever signs in next.
    for (const key of Object.keys(localStorage).filter((key) => /^tapa:guest:(unsent|draft)/.test(key))) {
      localStorage.setItem(key.replace("guest", `account:${account}`), localStorage.getItem(key) ?? "");
      localStorage.removeItem(key);
    }
  };

  const applySettings = () => {
    const settings = JSON.parse(localStorage.getItem("tapa:settings") ?? "{}");
    if (settings.theme) page.dataset.theme = settings.theme;
    page.toggleAttribute("data-untimed", settings.timer === false);
    page.toggleAttribute("data-welcomed", settings.welcomed === true);
    page.toggleAttribute("data-tools", settings.tools ?? settings.solved >= 3);
    page.toggleAttribute("data-knows-rules", settings.solved >= 3);
  };

  for (const step of [showOwnDay, waitForPlayer, followOtherPages, forgetOthers, applySettings]) {
    try {
      step();
    } catch {
      // Storage is blocked, full or unreadable, so the defaults stand.
    }
  }
}
