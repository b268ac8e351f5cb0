// The script of a built game's own page: see bee_web/bundle/page.py. The game does not wait for it.
/** @import { BeeGame } from "../element/bee-game.js" */
import { importModule, uncachedQuery } from "../runtime/network.js";

const game = /** @type {BeeGame} */ (document.querySelector("bee-game"));
const failure = /** @type {HTMLFormElement} */ (game.querySelector("form"));

/** Ask again, past the cache, for a style sheet that was missing or damaged. */
function retryStyles() {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]"));
  if (getComputedStyle(document.body).overflow !== "hidden") link.href += uncachedQuery();
}

/** Do the same for the element's script, and say so if that fails too. */
async function retryElement() {
  if (customElements.get("bee-game")) return;
  const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[async]"));
  await importModule(script.src).catch(() => failure.classList.add("failed"));
}

/** The worker downloads the whole site, so it waits until the game has what it needs. */
async function installForOffline() {
  await customElements.whenDefined("bee-game");
  await game.ready.finally(() => navigator.serviceWorker?.register("service-worker.js"));
}

// Submitting loads the page again too, but drops the query from its address.
failure.querySelector("button")?.addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
// By then each of the two has either come or failed.
addEventListener("load", retryStyles);
addEventListener("load", retryElement);
if (document.querySelector("link[rel=manifest]")) installForOffline().catch(console.warn);
