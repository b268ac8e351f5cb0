/** The text of a dependency's script. A new release that an edit no longer fits fails the build. */
export class ScriptEditor {
  #name;

  /** @param {string} name @param {string} text */
  constructor(name, text) {
    this.#name = name;
    this.text = text;
  }

  /** The one match of `pattern`. @param {string | RegExp} pattern @returns {string} */
  find = (pattern) => {
    const found =
      typeof pattern === "string"
        ? Array(this.text.split(pattern).length - 1).fill(pattern)
        : (this.text.match(pattern) ?? []);
    if (found.length === 1) return found[0];
    throw new Error(`${this.#name} has ${found.length} matches of ${pattern}.`);
  };

  /** @param {string} text @param {string} replacement */
  replace = (text, replacement) => {
    this.text = this.text.replace(this.find(text), () => replacement);
  };
}
