document.querySelector("[data-print]")?.addEventListener("click", () => print());

const options = document.querySelector("[data-sends-changes]");
if (options instanceof HTMLFormElement) options.addEventListener("change", () => options.submit());
