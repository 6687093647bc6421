import { part } from "../site/parts.js";
import { showProgress } from "./cards.js";

showProgress(part("[data-progress]").dataset.progress ?? "");
