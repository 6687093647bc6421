// The entry of static/play.js. Most first visits are to the play page, which so loads no other page's modules.
import "./site/page.js";
import "./play/page.js";

if (document.querySelector('[data-modules="challenges/marker"]')) import("./challenges/marker.js");
if (document.querySelector('[data-modules="studio/shared"]')) import("./studio/shared.js");
