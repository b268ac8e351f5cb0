/**
 * An element's children sit in boxes of no size, a few dozen to each. When one element changes, the
 * browser visits all of its siblings, and in a flat list of thousands that takes several frames.
 */

import { hiddenBox } from "./elements.js";

const GROUP_SIZE = 64;

const GROUP = "group";

/** @param {Node[]} nodes */
function newGroup(...nodes) {
  const group = hiddenBox("div");
  group.className = GROUP;
  group.append(...nodes);
  return group;
}

/** Take an element out of the page. @param {Element} node */
export function takeOut(node) {
  const group = node.parentElement;
  node.remove();
  if (group && !group.firstChild) group.remove();
}

/**
 * Put an element inside `parent`, in front of `before` or else last.
 * @param {Element} node @param {Element} parent @param {Element | undefined} before
 * @returns {Element[]} its siblings that had to move to make room
 */
export function putIn(node, parent, before) {
  takeOut(node);
  if (!before) {
    const last = parent.lastElementChild;
    if (last?.className === GROUP && last.childElementCount < GROUP_SIZE) last.append(node);
    else parent.append(newGroup(node));
    return [];
  }
  before.before(node);
  const group = /** @type {Element} */ (node.parentElement);
  if (group.childElementCount < 2 * GROUP_SIZE) return [];
  // The half with the focus stays, since a move would break off a word that is being composed.
  const front = [...group.children];
  const back = front.splice(GROUP_SIZE);
  const { activeElement } = /** @type {ShadowRoot} */ (group.getRootNode());
  const moved = back.some((each) => each.contains(activeElement)) ? front : back;
  group[moved === front ? "before" : "after"](newGroup(...moved));
  return moved;
}
