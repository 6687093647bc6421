// The entry of static/bundle.js, which holds the modules of every page but the play page.
// It runs those that the page's {% scripts %} name.
for (const script of document.querySelectorAll("script[data-modules]")) {
  for (const name of script.getAttribute("data-modules")?.split(" ") ?? []) import(`./${name}.js`);
}
