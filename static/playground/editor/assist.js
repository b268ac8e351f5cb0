/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
/** @import { SyntaxNode } from "@lezer/common" */
/** @import { Files } from "../project/files.js" */
/** @import { ApiIndex, Member } from "./types.js" */
import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { decode } from "../project/files.js";
import { h, prose } from "../views/dom.js";
import { around, Inference } from "./inference.js";

const WORD = /^\w*$/;
const ICONS = {
  class: "class",
  function: "method",
  hook: "method",
  property: "property",
  module: "namespace",
};

/**
 * Completion and hover docs for the engine's names, the project's own, and its files.
 * @param {() => ApiIndex} getApi
 * @param {() => Files} getFiles
 */
export function assist(getApi, getFiles) {
  /** @param {EditorState} state */
  function analyse(state) {
    const tree = ensureSyntaxTree(state, state.doc.length, 100) ?? syntaxTree(state);
    const otherModule = (/** @type {string} */ name) => {
      const bytes = getFiles().get(`${name.replaceAll(".", "/")}.py`);
      const text = bytes && decode(bytes);
      return text ? { text, tree: pythonLanguage.parser.parse(text) } : undefined;
    };
    const module = { text: state.doc.toString(), tree };
    return { tree, inference: new Inference(getApi(), module, otherModule) };
  }

  /** @param {CompletionContext} context @returns {CompletionResult | null} */
  function complete(context) {
    const { tree, inference } = analyse(context.state);
    const node = tree.resolveInner(context.pos, -1);
    if (node.name === "Comment") return null;
    if (node.name === "String") return fileNames(context, node, getFiles());
    const from = context.matchBefore(/\w*/)?.from ?? context.pos;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    const importing = before.match(/^\s*from\s+(\S+)\s+import\s/);
    /** @type {Completion[]} */
    let options = [];
    if (before.endsWith(".")) {
      options = optionsOf(inference, inference.resolve(expressionTo(tree, from - 1))?.type);
    } else if (importing) {
      options = optionsOf(inference, inference.imported(importing[1])?.type);
    } else if (/^\s+def\s+$/.test(before)) {
      options = hooks(inference, tree.resolveInner(from - 1, -1));
    } else if (from < context.pos || context.explicit) {
      options = keywords(inference, node, before);
    }
    return options.length ? { from, options, validFor: WORD } : null;
  }

  const hover = hoverTooltip((view, position, side) => {
    const { tree, inference } = analyse(view.state);
    const node = tree.resolveInner(position, side);
    const name = view.state.sliceDoc(node.from, node.to);
    const member = memberAt(inference, node, name);
    if (!member?.doc && !member?.signature) return null;
    const create = () => ({ dom: documentation(inference, name, member) });
    return { pos: node.from, end: node.to, above: true, create };
  });

  const sources = [complete, localNames, globalCompletion];
  return [sources.map((autocomplete) => pythonLanguage.data.of({ autocomplete })), hover];
}

/**
 * The names in scope, but not where a new one is being made up: it would be offered to itself.
 * @param {CompletionContext} context
 */
function localNames(context) {
  const isNaming = context.matchBefore(/\b(?:def|class|for|as|import)\s[\w\s,.]*/);
  return isNaming && !/\sin\s/.test(isNaming.text) ? null : localCompletionSource(context);
}

/** @param {Inference} inference @param {SyntaxNode} node @param {string} name */
function memberAt(inference, node, name) {
  if (node.name === "PropertyName") return inference.resolve(node.parent);
  if (node.name !== "VariableName") return;
  if (node.parent?.name === "FunctionDefinition") {
    return inference.inherited(inference.classAround(node), name);
  }
  if (node.parent?.name === "ArgList" && node.nextSibling?.name === "AssignOp") {
    return inference.members(inference.resolve(node.parent.prevSibling)?.type).get(name);
  }
  return inference.resolve(node);
}

/**
 * The whole of `a.b(c).d`, given where it ends.
 * @param {import("@lezer/common").Tree} tree
 * @param {number} end
 */
function expressionTo(tree, end) {
  let node = tree.resolveInner(end, -1);
  const isPart = /^(Member|Call|Parenthesized)Expression$|^ArgList$/;
  while (node.parent?.to === end && isPart.test(node.parent.name)) node = node.parent;
  return node;
}

/** @param {Inference} inference @param {string} label @param {Member} member @returns {Completion} */
function option(inference, label, member) {
  const info = () => documentation(inference, label, member);
  return { label, type: ICONS[member.kind], info: member.doc || member.signature ? info : "" };
}

/** @param {Inference} inference @param {string | null | undefined} type */
function optionsOf(inference, type) {
  return [...inference.members(type)]
    .filter(([name]) => !name.startsWith("__"))
    .map(([name, member]) => option(inference, name, member));
}

/** The methods that the engine calls, written out with their parameters. @param {Inference} inference @param {SyntaxNode} node */
function hooks(inference, node) {
  return [...inference.members(inference.classAround(node))]
    .filter(([, member]) => member.kind === "hook")
    .map(([name, member]) => {
      const parameters = ["self", ...Object.keys(member.parameters ?? {})].join(", ");
      return { ...option(inference, name, member), apply: `${name}(${parameters}):`, boost: 5 };
    });
}

/** @param {Inference} inference @param {SyntaxNode} node @param {string} before */
function keywords(inference, node, before) {
  const list = node.name === "ArgList" ? node : around(node, "ArgList");
  if (!list || !/(^|[(,])\s*$/.test(before)) return [];
  const callee = inference.resolve(list.prevSibling);
  const members = inference.members(callee?.kind === "class" ? callee.type : null);
  const called = members.get("__init__") ?? callee;
  const settings = called?.takesSettings ? [...members].filter(([, m]) => m.settable) : [];
  const names = new Set([...Object.keys(called?.parameters ?? {}), ...settings.map(([n]) => n)]);
  return [...names].map((name) => ({
    ...option(inference, name, members.get(name) ?? { kind: "property", doc: "" }),
    label: `${name}=`,
    boost: 5,
  }));
}

/** @param {CompletionContext} context @param {SyntaxNode} node @param {Files} files */
function fileNames(context, node, files) {
  const typed = context.state.sliceDoc(node.from + 1, context.pos).toLowerCase();
  if (!typed && !context.explicit) return null;
  const options = [...files.keys()]
    .filter((name) => !/\.py$|^pyproject/.test(name) && name.toLowerCase().startsWith(typed))
    .map((label) => ({ label, type: "text" }));
  return { from: node.from + 1, options };
}

/** @param {Inference} inference @param {string} name @param {Member} member */
function documentation(inference, name, member) {
  const made = member.kind === "class" ? inference.members(member.type).get("__init__") : member;
  return h(
    "div",
    { class: "api-doc" },
    h("pre", {}, h("b", {}, name), made?.signature ?? ""),
    ...prose(member.doc),
  );
}
