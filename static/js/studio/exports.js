// The dialog that hands a puzzle to other tools.
/** @import { Draft } from "./draft.js" */
import { gettext } from "../language.js";
import { part, write } from "../site/parts.js";
import { copy } from "../site/share.js";

/** @typedef {{puzzlink: string, penpa: string, text: string, svg: string}} Exports */

const LARGEST_PNG = 1600;
/** A PNG's signature and its first chunk, which is always this long. */
const PNG_HEAD = 33;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {string} text in ASCII */
function textChunk(text) {
  const body = new TextEncoder().encode(`tEXttapa\0${text}`);
  const chunk = new Uint8Array(body.length + 8);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, body.length - 4);
  chunk.set(body, 4);
  view.setInt32(body.length + 4, crc32(body));
  return chunk;
}

/** The browser draws it, as it has the fonts for any title. The SVG's JSON goes along, so that it can be read back.
 * @param {string} svg */
async function png(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const scale = Math.min(2, LARGEST_PNG / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * scale,
    height: image.height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  /** @type {Blob} */
  const drawn = await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
  const json =
    new DOMParser().parseFromString(svg, "image/svg+xml").getElementById("tapa")?.textContent ?? "";
  return new Blob([drawn.slice(0, PNG_HEAD), textChunk(json), drawn.slice(PNG_HEAD)], { type: "image/png" });
}

/** @param {string} selector @param {Blob} blob @param {string} download the file's name */
function offerFile(selector, blob, download) {
  const link = /** @type {HTMLAnchorElement} */ (part(selector));
  URL.revokeObjectURL(link.href);
  Object.assign(link, { href: URL.createObjectURL(blob), download });
}

/** @param {Exports} exports @param {Draft} draft */
export async function showExports(exports, draft) {
  const name = draft.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "tapa";
  for (const kind of /** @type {const} */ (["puzzlink", "penpa", "text"])) {
    const field = /** @type {HTMLInputElement} */ (part(`#export-${kind}`));
    const button = part(`[data-copies=${kind}]`);
    field.value = exports[kind];
    part(`[data-export=${kind}]`).hidden = !field.value;
    write(button, gettext("Copy"));
    button.onclick = async () =>
      write(button, (await copy(field.value, field)) ? gettext("Copied") : gettext("Copy it by hand"));
  }
  offerFile("#export-svg", new Blob([exports.svg], { type: "image/svg+xml" }), `${name}.svg`);
  offerFile("#export-png", await png(exports.svg), `${name}.png`);
  /** @type {HTMLDialogElement} */ (part("#exports")).showModal();
}
