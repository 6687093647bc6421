/** @import { GridWidget } from "../grid/mount.js" */
import { part } from "../site/parts.js";

const KEY = "tapa:settings";
const DEFAULTS = {
  version: 1,
  theme: "system",
  mode: /** @type {GridWidget["options"]["mode"]} */ ("cycle"),
  check: true,
  fade: true,
  tint: false,
  timer: true,
  welcomed: false,
  solved: 0,
};

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** Applies the remembered settings and follows their controls. Returns a function that counts a solve.
 * @param {GridWidget} grid */
export function useSettings(grid) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = document.querySelectorAll("#settings input, #modes input");
  let settings = DEFAULTS;

  /** @param {Partial<typeof DEFAULTS>} changes */
  function apply(changes) {
    settings = { ...settings, ...changes };
    const { theme, mode, check, fade, tint, timer, welcomed } = settings;
    const page = document.documentElement;
    page.dataset.theme = theme;
    page.toggleAttribute("data-untimed", !timer);
    page.toggleAttribute("data-welcomed", welcomed);
    for (const input of inputs) {
      const value = settings[/** @type {keyof typeof DEFAULTS} */ (input.name)];
      input.checked = value === true || value === input.value;
    }
    // The switch is shown only where there is a touch screen, and no hidden mode should rule a mouse.
    const hasSwitch = matchMedia("(any-pointer: coarse)").matches && (mode === "black" || mode === "white");
    grid.set({ mode: hasSwitch ? mode : "cycle", check, fade, tint });
  }

  /** @param {Partial<typeof DEFAULTS>} changes */
  function change(changes) {
    apply(changes);
    try {
      localStorage.setItem(KEY, JSON.stringify(settings));
    } catch {
      // Without storage, settings last as long as the page.
    }
  }

  for (const input of inputs) {
    input.addEventListener("change", () =>
      change({ [input.name]: input.type === "radio" ? input.value : input.checked }),
    );
  }
  for (const control of part("#welcome").children)
    control.addEventListener("click", () => change({ welcomed: true }));
  addEventListener("storage", ({ key }) => key === KEY && apply(stored()));
  apply(stored());
  if (document.documentElement.hasAttribute("data-knows-rules")) part("#rules").removeAttribute("open");
  return () => change({ welcomed: true, solved: settings.solved + 1 });
}
