/** @import { SyntaxNode, Tree } from "@lezer/common" */
/** @import { ApiIndex, Member, Type } from "./types.js" */

/** @typedef {{text: string, tree: Tree}} Module */

const MAX_DEPTH = 40;

/**
 * Works out what an expression in one of the learner's modules is, as far as imports, assignments,
 * classes and annotations tell. It only reads: nothing is run.
 */
export class Inference {
  #api;
  #module;
  #otherModule;
  /** @type {Map<string, Type>} the learner's own classes and modules */
  #own = new Map();
  #depth = 0;

  /**
   * @param {ApiIndex} api
   * @param {Module} module
   * @param {(name: string) => Module | undefined} otherModule of the project, by dotted name
   */
  constructor(api, module, otherModule) {
    this.#api = api;
    this.#module = module;
    this.#otherModule = otherModule;
  }

  /**
   * Every member of a type, the inherited ones last.
   * @param {string | null | undefined} key
   * @returns {Map<string, Member>}
   */
  members(key) {
    const members = new Map();
    for (const type of this.#lineage(key)) {
      for (const [name, member] of Object.entries(type.members)) {
        if (!members.has(name)) members.set(name, member);
      }
    }
    return members;
  }

  /**
   * What an override stands in for: the engine's member of that name.
   * @param {string | null | undefined} key
   * @param {string} name
   */
  inherited(key, name) {
    const types = [...this.#lineage(key)].slice(1);
    return types.map((type) => type.members[name]).find((member) => member?.doc);
  }

  /**
   * The key of the class whose body holds `node`.
   * @param {SyntaxNode} node
   */
  classAround(node, module = this.#module) {
    const definition = around(node, "ClassDefinition");
    return definition && this.#guarded(() => this.#defineClass(definition, module));
  }

  /**
   * @param {SyntaxNode | null | undefined} node an expression
   * @returns {Member | undefined}
   */
  resolve(node, module = this.#module) {
    if (!node) return;
    return this.#guarded(() => {
      if (node.name === "VariableName") return this.#lookUp(textOf(node, module), node, module);
      if (node.name === "CallExpression") return this.#resultOf(node, module);
      if (node.name === "ParenthesizedExpression") {
        return this.resolve(node.firstChild?.nextSibling, module);
      }
      const property = node.name === "MemberExpression" && node.getChild("PropertyName");
      if (!property) return;
      const owner = this.resolve(node.firstChild, module);
      return this.members(owner?.type).get(textOf(property, module));
    });
  }

  /**
   * A module of the engine or of the project.
   * @param {string} name
   * @returns {Member | undefined}
   */
  imported(name) {
    if (Object.hasOwn(this.#api, name)) {
      return { kind: "module", doc: this.#api[name].doc, type: name };
    }
    const module = this.#otherModule(name);
    if (!module) return;
    const key = `module ${name}`;
    if (!this.#own.has(key)) this.#define(key, name, module.tree.topNode, module);
    return { kind: "module", doc: "", type: key };
  }

  /**
   * Code that is being typed can be circular, as in `a = a.b`.
   * @template T
   * @param {() => T} work
   */
  #guarded(work) {
    if (this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  /** @param {string | null | undefined} key */
  #lineage(key) {
    const keys = new Set(key ? [key] : []);
    /** @type {Type[]} */
    const types = [];
    for (const each of keys) {
      const type = this.#own.get(each) ?? this.#api[each];
      if (type) types.push(type);
      for (const base of type?.bases ?? []) keys.add(base);
    }
    return types;
  }

  /** @param {SyntaxNode} call @param {Module} module @returns {Member | undefined} */
  #resultOf(call, module) {
    if (call.firstChild && textOf(call.firstChild, module) === "super") {
      return instance(this.#own.get(this.classAround(call, module) ?? "")?.bases[0]);
    }
    const callee = this.resolve(call.firstChild, module);
    const first = call.getChild("ArgList")?.firstChild?.nextSibling;
    const given = callee?.givesArgument ? this.resolve(first, module)?.type : null;
    return instance(given ?? callee?.type);
  }

  /** @param {string} name @param {SyntaxNode} node @param {Module} module */
  #lookUp(name, node, module) {
    if (name === "self") return instance(this.classAround(node, module));
    for (let scope = around(node, "FunctionDefinition"); scope; ) {
      const parameter = scope
        .getChild("ParamList")
        ?.getChildren("VariableName")
        .find((each) => textOf(each, module) === name);
      if (parameter) return this.#parameter(parameter, scope, module);
      const local = this.#bound(name, scope.getChild("Body"), node, module);
      if (local) return local;
      scope = around(scope, "FunctionDefinition");
    }
    return this.#bound(name, module.tree.topNode, node, module);
  }

  /** @param {SyntaxNode} parameter @param {SyntaxNode} definition @param {Module} module */
  #parameter(parameter, definition, module) {
    if (parameter.nextSibling?.name === "TypeDef") {
      return instance(this.resolve(parameter.nextSibling.lastChild, module)?.type);
    }
    const hook = this.inherited(this.classAround(definition, module), nameOf(definition, module));
    const afterSelf = parameter.parent?.getChildren("VariableName").slice(1) ?? [];
    const place = afterSelf.findIndex(({ from }) => from === parameter.from);
    return instance(Object.values(hook?.parameters ?? {})[place]);
  }

  /**
   * The last binding of `name` before its use, or else the first.
   * @param {string} name @param {SyntaxNode | null} body @param {SyntaxNode} use
   * @param {Module} module
   */
  #bound(name, body, use, module) {
    const all = [...this.#bindings(body, module)].filter(
      ({ name: bound, node }) => bound === name && !(node.to > use.from && isAssigning(node, use)),
    );
    return (all.findLast(({ node }) => node.from <= use.from) ?? all[0])?.resolve();
  }

  /**
   * The names that a block binds. `self.x = ...` binds "self.x".
   * @param {SyntaxNode | null} body
   * @param {Module} module
   * @returns {Generator<{name: string, node: SyntaxNode, resolve: () => Member | undefined}>}
   */
  *#bindings(body, module) {
    for (let next = body?.firstChild; next; next = next.nextSibling) {
      const node = next;
      if (node.name === "AssignStatement" && node.firstChild) {
        const value = node.getChild("TypeDef")?.lastChild ?? node.lastChild;
        const resolve = () => {
          const found = this.resolve(value, module);
          const isAlias = found?.kind === "class" && value === node.lastChild;
          return isAlias ? found : instance(found?.type);
        };
        yield { name: textOf(node.firstChild, module), node, resolve };
      } else if (node.name === "ImportStatement") {
        for (const [name, from, member] of importsOf(textOf(node, module))) {
          const resolve = () =>
            member ? this.members(this.imported(from)?.type).get(member) : this.imported(from);
          yield { name, node, resolve };
        }
      } else if (node.name === "ClassDefinition" || node.name === "FunctionDefinition") {
        yield { name: nameOf(node, module), node, resolve: () => this.#definition(node, module) };
      } else if (/^(Body|(If|For|While|With|Try|Decorated)Statement)$/.test(node.name)) {
        yield* this.#bindings(node, module);
      }
    }
  }

  /** @param {SyntaxNode} node @param {Module} module @returns {Member} */
  #definition(node, module) {
    const first = node.getChild("Body")?.getChild("Statement")?.firstChild;
    const doc = first?.name === "String" ? textOf(first, module).replace(/^["']+|["']+$/g, "") : "";
    if (node.name === "ClassDefinition") {
      return { kind: "class", doc, type: this.#defineClass(node, module) };
    }
    const list = node.getChild("ParamList");
    const names = list?.getChildren("VariableName").map((each) => textOf(each, module)) ?? [];
    const signature = list ? textOf(list, module).replace(/^\(\s*self\b,?\s*/, "(") : "()";
    return {
      kind: "function",
      doc,
      signature,
      parameters: Object.fromEntries(names.filter((n) => n !== "self").map((n) => [n, null])),
      takesSettings: signature.includes("**"),
    };
  }

  /** @param {SyntaxNode} node @param {Module} module */
  #defineClass(node, module) {
    const name = nameOf(node, module);
    const key = `class ${name} ${node.from}`;
    if (this.#own.has(key)) return key;
    const type = this.#define(key, name, node.getChild("Body"), module);
    const bases = node.getChild("ArgList")?.getChildren("Expression") ?? [];
    type.bases = bases.flatMap((base) => this.resolve(base, module)?.type ?? []);
    return key;
  }

  /**
   * Each member is resolved once, when it is first read, as one may depend on another.
   * @param {string} key @param {string} name @param {SyntaxNode | null} body
   * @param {Module} module
   */
  #define(key, name, body, module) {
    /** @type {Type} */
    const type = { name, doc: "", bases: [], members: Object.create(null) };
    this.#own.set(key, type);
    const direct = [...this.#bindings(body, module)];
    const onSelf = direct
      .filter(({ node }) => node.name === "FunctionDefinition")
      .flatMap(({ node }) => [...this.#bindings(node.getChild("Body"), module)])
      .filter((binding) => binding.name.startsWith("self."))
      .map((binding) => ({ ...binding, name: binding.name.slice("self.".length) }));
    for (const { name, resolve } of [...direct, ...onSelf]) {
      if (name in type.members || !/^[\p{L}\p{N}_]+$/u.test(name)) continue;
      /** @type {Member | undefined} */
      let member;
      const get = () => {
        if (member) return member;
        member = instance(null);
        const [found, overridden] = [resolve(), this.inherited(key, name)];
        member = overridden && name !== "__init__" ? overridden : (found ?? member);
        return member;
      };
      Object.defineProperty(type.members, name, { get, enumerable: true });
    }
    return type;
  }
}

/** @param {string | null | undefined} type @returns {Member} */
const instance = (type) => ({ kind: "property", doc: "", type });

/** @param {SyntaxNode} node @param {Module} module */
const textOf = (node, module) => module.text.slice(node.from, node.to);

/** @param {SyntaxNode} definition @param {Module} module */
function nameOf(definition, module) {
  const name = definition.getChild("VariableName");
  return name ? textOf(name, module) : "";
}

/** Whether `use` is in the value that `statement` assigns. @param {SyntaxNode} statement @param {SyntaxNode} use */
const isAssigning = (statement, use) =>
  statement.name === "AssignStatement" && statement.from < use.from;

/** @param {SyntaxNode} node @param {string} name */
export function around(node, name) {
  let parent = node.parent;
  while (parent && parent.name !== name) parent = parent.parent;
  return parent;
}

/**
 * @param {string} statement
 * @returns {[name: string, module: string, member?: string][]}
 */
function importsOf(statement) {
  const [, from, list = ""] = statement.match(/^(?:from\s+(\S+)\s+)?import\b(.*)$/s) ?? [];
  return [...list.matchAll(/([\w.]+)(?:\s+as\s+(\w+))?/g)].map(([, name, alias]) => {
    const top = name.split(".")[0];
    return from ? [alias ?? name, from, name] : [alias ?? top, alias ? name : top];
  });
}
