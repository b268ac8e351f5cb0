import { FILTERS } from "./filters.js";
import { Shaders } from "./shaders.js";

/**
 * What Python said of an effect: its filter's settings, and these.
 * @typedef {{ kind: string, reach: number, images?: number[], isTimed?: boolean, text: string }} Effect
 */

/** The game's effects, and the chains of them that entities, layers and cameras have. */
export class Chains {
  /** @type {Map<number, Effect>} */
  #effects = new Map();
  /** @type {Map<number, number[]>} */
  #chains = new Map();
  /** @type {Map<number, string>} */
  #fingerprints = new Map();
  /** @type {Shaders | null | undefined} */
  #shaders;
  #context;
  /** The game's time, in seconds. */
  #time = 0;
  #mayUseWebgl = true;
  /** False while shaders are skipped, as when their context is lost. */
  #canShade = false;

  /** @param {import("../context").BridgeContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** Opened on first use, since most effects need no WebGL. */
  get shaders() {
    if (this.#shaders === undefined) this.#shaders = Shaders.open(this.#context.signal);
    return this.#shaders;
  }

  /** @param {number} time @param {boolean} mayUseWebgl */
  beginFrame(time, mayUseWebgl) {
    const canShade = mayUseWebgl && this.#shaders?.isLost === false;
    if (canShade !== this.#canShade) this.#fingerprints.clear();
    [this.#time, this.#mayUseWebgl, this.#canShade] = [time, mayUseWebgl, canShade];
  }

  /** @param {[number, any][]} changes */
  update(changes) {
    for (const [number, change] of changes) {
      if (change === null) {
        this.#effects.delete(number);
        this.#chains.delete(number);
      } else if (Array.isArray(change)) this.#chains.set(number, change);
      else this.#effects.set(number, { ...change, text: JSON.stringify(change) });
    }
    this.#fingerprints.clear();
  }

  /** Pixels of the pass by which a chain spreads a picture. @param {number} chain */
  reach(chain) {
    return this.#effectsOf(chain).reduce((sum, effect) => sum + effect.reach, 0);
  }

  /**
   * Chains with the same fingerprint do the same to a picture.
   * @param {number} chain @param {number[]} imageVersions by handle
   */
  fingerprint(chain, imageVersions) {
    let text = this.#fingerprints.get(chain);
    if (text !== undefined) return text;
    const effects = this.#effectsOf(chain);
    const varying = effects.flatMap(({ images = [], isTimed }) => [
      ...images.map((handle) => imageVersions[handle] ?? 0),
      ...(isTimed ? [this.#time] : []),
    ]);
    text = effects.map((effect) => effect.text).join() + varying.join() + this.#canShade;
    if (!varying.length) this.#fingerprints.set(chain, text);
    return text;
  }

  /** Whether what a chain does depends on how its picture is turned. @param {number} chain */
  hasDirection(chain) {
    return this.#chains.get(chain)?.some((number) => this.#effects.get(number)?.kind === "shadow");
  }

  /**
   * @param {number} chain @param {import("./pictures.js").Picture} picture it is used up
   * @param {import("./filters.js").Placing} placing
   */
  apply(chain, picture, placing) {
    const { images } = this.#context;
    const shaders = () => (this.#mayUseWebgl ? this.shaders : null);
    const setting = { ...placing, images, time: this.#time, shaders };
    for (const effect of this.#effectsOf(chain)) {
      picture = FILTERS[effect.kind](picture, effect, setting);
    }
    return picture;
  }

  /** @param {number} chain */
  #effectsOf(chain) {
    return (this.#chains.get(chain) ?? []).flatMap((number) => this.#effects.get(number) ?? []);
  }
}
