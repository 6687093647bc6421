// The notice that a session has ended by itself.
import { part } from "../site/parts.js";
import { tryTo } from "./outbox.js";

export function useSignedOutNotice() {
  part("#stay-out").addEventListener("click", () => {
    // Not removed, which would say that the account has signed out, and wants its unsent marks deleted.
    tryTo(() => localStorage.setItem("tapa:signed-in", ""));
    location.reload();
  });
}
