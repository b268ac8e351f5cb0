/**
 * Give the element's style sheet the size that it takes unless the page's CSS says otherwise.
 * @param {HTMLElement} element
 * @param {number} width
 * @param {number} height
 */
export function setGameSize(element, width, height) {
  // Its `style` attribute is the page's to overwrite, so this goes into `style.css`'s first rule.
  const rule = element.shadowRoot?.adoptedStyleSheets[0].cssRules[0];
  const { style } = /** @type {CSSStyleRule} */ (rule);
  style.setProperty("--game-width", String(width));
  style.setProperty("--game-height", String(height));
}
