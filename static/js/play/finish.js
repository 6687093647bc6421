/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Finish, Result } from "./api.js" */
/** @typedef {{slug: string, title: string, day: string, date: string | null, url: string, api: string,
 *   settings: string, levels: Record<string, string>,
 *   set?: {url: string, label: string, round?: {checks: boolean}}}} Config */
import { figure, format, gettext, ngettext } from "../language.js";
import { make, part, prefersStillness } from "../site/parts.js";
import { share } from "../site/share.js";
import { nextUnsolvedLevel } from "./levels.js";
import { duration } from "./timer.js";

const COUNT_UP_MS = 700;

/** A time within this share of the usual one is no news. */
const ABOUT = 0.1;

/** @typedef {Pick<Result, "seconds" | "hints" | "gave_up">} Manner */

/** @param {Manner} result */
function manner({ seconds, hints, gave_up }) {
  const unaided = gave_up ? gettext("After the walkthrough") : gettext("Without hints");
  return [
    seconds === null
      ? gettext("Solved on paper")
      : format(gettext("Solved in %(time)s"), { time: duration(seconds) }),
    hints && !gave_up
      ? format(ngettext("With %(hints)s hint", "With %(hints)s hints", hints), { hints })
      : unaided,
  ];
}

/** Whether the time was good, and what that rests on. @param {Result} result @returns {(string | HTMLElement)[]} */
function verdict({ seconds, pace }) {
  if (!pace || seconds === null) return [];
  const { usual, solves, needed, is_best } = pace;
  if (usual === null) {
    const sentence = ngettext(
      "Solve %(count)s more like this to see your usual pace.",
      "Solve %(count)s more like this to see your usual pace.",
      needed,
    );
    return [make("small", format(sentence, { count: needed }))];
  }
  const percent = Math.round((100 * Math.abs(seconds - usual)) / Math.max(1, usual));
  let headline =
    seconds < usual ? gettext("%(percent)s% faster than usual") : gettext("%(percent)s% slower than usual");
  if (percent <= 100 * ABOUT) headline = gettext("About your usual pace");
  else if (is_best) headline = gettext("Your best pace lately: %(percent)s% faster than usual");
  const basis = gettext("By your last %(count)s puzzles of this much work, you would take %(time)s.");
  return [
    make("b", format(headline, { percent })),
    make("small", format(basis, { count: solves, time: duration(usual) })),
  ];
}

/** @param {Result} result */
function bonusLabel({ first, hints, on_paper, par }) {
  if (on_paper) return gettext("No bonus on paper");
  if (!first) return gettext("No bonus after the first try");
  if (hints) return gettext("No bonus with hints");
  return format(gettext("Speed bonus (par %(time)s)"), { time: duration(par) });
}

/** The rows of the score, as [label, points, class]. @param {Result} result */
function sums(result) {
  const { base, penalty, bonus, hints, score, best, credit } = result;
  const rows = [[gettext("Base"), figure(base)]];
  if (hints)
    rows.push([
      format(ngettext("%(hints)s hint", "%(hints)s hints", hints), { hints }),
      `−${figure(penalty)}`,
    ]);
  rows.push(
    [bonusLabel(result), bonus ? `+${figure(bonus)}` : "0"],
    [gettext("Score"), figure(score ?? 0), "total"],
  );
  if (best !== score) rows.push([gettext("Your best here"), figure(best)]);
  if (credit !== score) rows.push([gettext("Added to your points"), figure(credit)]);
  return rows;
}

/** @param {Config} config @param {Result} result */
function shareText({ title, day, url }, result) {
  const { score, first } = result;
  const points = score !== null && format(ngettext("%(score)s point", "%(score)s points", score), { score });
  return [
    ["Tapa", title, day, !first && gettext("Played again")],
    [...manner(result), points],
    [new URL(url, location.href).href],
  ]
    .map((line) => line.filter(Boolean).join(" · "))
    .join("\n");
}

/** Adds what needs the server, such as the rank and friends' times. @param {HTMLElement} panel @param {number} attempt */
async function fill(panel, attempt) {
  try {
    const response = await fetch(`${document.documentElement.dataset.finish}?attempt=${attempt}`);
    const reply = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const fragment of response.ok && panel.isConnected ? reply.body.children : []) {
      const name = fragment.getAttribute("data-fragment");
      document.querySelector(`[data-fragment=${name}]`)?.replaceChildren(...fragment.childNodes);
    }
  } catch {
    addEventListener("online", () => fill(panel, attempt), { once: true });
  }
}

/** Puts a copy of the panel on the page, with only the parts that are for this kind of finish.
 * @param {"result" | "earlier" | "waiting"} kind @param {Manner} result */
function addPanel(kind, result) {
  const template = /** @type {HTMLTemplateElement} */ (part("#finish-template"));
  const panel = part(".finish", document.importNode(template.content, true));
  panel.id = kind === "earlier" ? "earlier" : "finish";
  for (const element of panel.querySelectorAll("[data-for]"))
    if (!element.getAttribute("data-for")?.includes(kind)) element.remove();
  const named = (/** @type {string} */ name) => part(`[data-part=${name}]`, panel);
  const [title, how] = manner(result);
  // Every other piece is the time.
  named("title").append(
    ...title.split(/(\d[\d:]+)/).map((text, place) => (place % 2 ? make("b", text) : text)),
  );
  named("how").textContent = how;
  template.before(panel);
  return { panel, named };
}

/** A finish that the server has yet to hear of. @param {number} seconds @param {number} hints @param {string} text */
export function showWaiting(seconds, hints, text) {
  const { panel, named } = addPanel("waiting", { seconds, hints });
  named("waiting").textContent = text;
  const next = nextUnsolvedLevel();
  if (next) Object.assign(named("next"), { href: next.href, textContent: `${next.textContent.trim()} →` });
  return panel;
}

/** @param {Config} config @param {Finish} finish
 * @param {(() => void) | null} playAgain null for the earlier result, beside a replay */
export function showFinish(config, { attempt, result }, playAgain) {
  const { panel, named } = addPanel(playAgain ? "result" : "earlier", result);
  /** @param {string} name @param {string | false | null} text */
  const say = (name, text) => (text ? named(name).append(text) : named(name).remove());

  const { score, next } = result;
  const level = config.levels[result.level_code ?? ""];
  named("pace").append(...verdict(result));
  const theme = result.themes?.[document.documentElement.lang] ?? result.theme;
  say("theme", !part(".play-title").textContent.includes(theme) && theme);
  say(
    "level",
    level && !config.title.includes(level) && format(gettext("This one was %(level)s."), { level }),
  );
  const best = playAgain && score !== null && result.best !== score && result.best;
  say(
    "best",
    best
      ? format(
          ngettext(
            "Your best here is still %(best)s point.",
            "Your best here is still %(best)s points.",
            best,
          ),
          { best },
        )
      : null,
  );
  if (!result.by_setter) named("setter").remove();
  if (score === null) for (const name of ["points", "working"]) named(name).remove();
  else {
    if (playAgain) named("points").dataset.score = String(score);
    part("b", named("points")).textContent = figure(score);
    named("points").append(" ", ngettext("point", "points", score));
    for (const [label, points, kind] of sums(result))
      named("sums").append(make("dt", label, kind), make("dd", points, kind));
  }
  for (const [name, url] of Object.entries({
    review: result.review_url,
    walkthrough: result.walkthrough_url,
  })) {
    if (url) named(name).setAttribute("href", url);
    else named(name).remove();
  }
  const field = /** @type {HTMLTextAreaElement} */ (named("copy"));
  named("share").addEventListener("click", () => share(shareText(config, result), named("share"), field));

  if (!playAgain) return panel;
  if (next.level) {
    const label = next.is_today ? gettext("Today’s %(level)s") : gettext("That day’s %(level)s");
    const textContent = `${format(label, { level: config.levels[next.level] })} →`;
    Object.assign(named("next"), { href: next.url, textContent });
  }
  named("again").addEventListener("click", playAgain);
  if (!config.set?.round) fill(panel, attempt);
  return panel;
}

/** The points count up from nothing. @param {HTMLElement} panel */
export function countUp(panel) {
  const points = panel.querySelector("[data-score]");
  if (!points || prefersStillness()) return;
  const [score, start] = [Number(points.getAttribute("data-score")), performance.now()];
  const draw = () => {
    const left = Math.max(0, 1 - (performance.now() - start) / COUNT_UP_MS);
    part("b", points).textContent = figure(Math.round(score * (1 - left ** 3)));
    if (left) requestAnimationFrame(draw);
  };
  draw();
}

/** A light runs along the wall from the last cell marked. @param {GridWidget} grid */
export function celebrate({ board, puzzle, cells, element }) {
  if (prefersStillness()) return;
  const start = board.log[board.log.length - 1]?.black?.[0] ?? board.marks.indexOf("black");
  const steps = new Map([[start, 0]]);
  for (const [cell, step] of steps) {
    for (const near of puzzle.sides[cell])
      if (board.marks[near] === "black" && !steps.has(near)) steps.set(near, step + 1);
  }
  const pace = 900 / Math.max(12, ...steps.values());
  const backgroundColor = getComputedStyle(element).getPropertyValue("--level");
  for (const [cell, step] of steps)
    cells[cell].animate([{ backgroundColor, offset: 0.3 }], { duration: 600, delay: step * pace });
}
