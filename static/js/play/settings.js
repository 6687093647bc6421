/** @import { GridWidget } from "../grid/mount.js" */
/** @import { State } from "./api.js" */
import { part } from "../site/parts.js";
import { AccountSettings } from "./account_settings.js";
import { tryTo } from "./outbox.js";

const KEY = "tapa:settings";
/** Those that follow an account. */
const SHARED = {
  theme: "system",
  mouse: /** @type {GridWidget["options"]["mouse"]} */ ("cycle"),
  check: true,
  fade: true,
  tint: false,
  dots: false,
  timer: true,
  tools: false,
  welcomed: false,
};
const DEFAULTS = {
  version: 1,
  ...SHARED,
  mode: /** @type {GridWidget["options"]["mode"]} */ ("cycle"),
  solved: 0,
  /** They have been an account's, and so are no choice of the next one that signs in here. */
  hadAccount: false,
};
/** After this many solves a player is no beginner. boot.js has it too. */
const PRACTISED = 3;

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  const values = tryTo(() => JSON.parse(localStorage.getItem(KEY) ?? "{}")) ?? {};
  return { tools: values.solved >= PRACTISED, ...values };
}

/** For grids on other pages. */
export const storedMouse = () => stored().mouse ?? SHARED.mouse;

/** @param {Record<string, unknown>} values @param {(value: unknown, usual: unknown) => boolean} isWanted */
function shared(values, isWanted = () => true) {
  const names = Object.entries(SHARED).filter(
    ([name, usual]) => name in values && isWanted(values[name], usual),
  );
  return Object.fromEntries(names.map(([name]) => [name, values[name]]));
}

/** Applies the remembered settings and follows their controls.
 * @param {GridWidget} grid @param {string} url where an account's are sent
 * @param {boolean} mayCheck false where a round's host has turned live checking off */
export function useSettings(grid, url, mayCheck = true) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = document.querySelectorAll("#settings :is(input, select), #modes input");
  const page = document.documentElement;
  const account = new AccountSettings(url, page.dataset.account ?? "");
  const barred = mayCheck ? {} : { check: false, fade: false, dots: false };
  let settings = DEFAULTS;

  /** @param {Partial<typeof DEFAULTS>} changes */
  function apply(changes) {
    settings = { ...settings, ...changes };
    const { theme, mode, mouse, check, fade, tint, dots, timer, tools, welcomed } = settings;
    page.dataset.theme = theme;
    page.toggleAttribute("data-untimed", !timer);
    page.toggleAttribute("data-tools", tools);
    page.toggleAttribute("data-welcomed", welcomed);
    for (const input of inputs) {
      const value = settings[/** @type {keyof typeof DEFAULTS} */ (input.name)];
      if (input.type === "select-one") input.value = String(value);
      else input.checked = value === true || value === input.value;
    }
    // The switch is shown only where there is a touch screen, and no hidden mode should rule a mouse.
    const hasSwitch = matchMedia("(any-pointer: coarse)").matches && (mode === "black" || mode === "white");
    grid.set({ mode: hasSwitch ? mode : "cycle", mouse, check, fade, tint, dots, ...barred });
  }

  /** Without storage, settings last as long as the page. @param {Partial<typeof DEFAULTS>} changes */
  function keep(changes) {
    apply(changes);
    tryTo(() => localStorage.setItem(KEY, JSON.stringify(settings)));
  }

  /** @param {Partial<typeof DEFAULTS>} changes */
  function change(changes) {
    keep(changes);
    account.change(shared(changes));
  }

  for (const input of inputs) {
    if (input.name in barred) input.closest("label")?.remove();
    input.addEventListener("change", () =>
      change({ [input.name]: input.type === "checkbox" ? input.checked : input.value }),
    );
  }
  for (const control of part("#welcome").children)
    control.addEventListener("click", () => change({ welcomed: true }));
  addEventListener("storage", ({ key }) => key === KEY && apply(stored()));
  apply(stored());
  if (page.hasAttribute("data-knows-rules")) part("#rules").removeAttribute("open");

  return {
    countSolve() {
      const solved = settings.solved + 1;
      change({
        solved,
        ...(!settings.welcomed && { welcomed: true }),
        ...(solved === PRACTISED && { tools: true }),
      });
    },
    /** @param {State} state */
    applyState({ player, settings: theirs }) {
      // Another tab may have signed in.
      if (player.startsWith("account-")) account.account = player;
      if (!theirs) return;
      const chosen = settings.hadAccount ? {} : shared(settings, (value, usual) => value !== usual);
      const { tools, welcomed } = settings;
      keep({ ...SHARED, tools, welcomed, ...shared(account.receive(theirs, chosen)), hadAccount: true });
    },
  };
}
