import { ScriptEditor } from "./script_editor.js";

/**
 * Box2D's JavaScript, changed to run under a Content Security Policy without 'unsafe-eval'.
 * Emscripten writes a function for each call between the two languages. Where a page forbids that,
 * slower closures do the same.
 * @param {string} text
 */
export function patchBox2D(text) {
  const script = new ScriptEditor("Box2D", text);
  /** @param {string} anchor @param {string} code */
  const insertBefore = (anchor, code) => script.replace(anchor, `${code}\n${anchor}`);

  insertBefore(
    "function createJsInvoker(",
    `let mayEval = true;
    try { new Function(""); } catch { mayEval = false; }`,
  );
  insertBefore(
    "let invokerFactory = createJsInvoker(",
    `if (!mayEval) {
      const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
      return createNamedFunction(humanName, function (...given) {
        if (isClassMethodFunc) given.unshift(this);
        const destructors = needsDestructorStack ? [] : null;
        const wired = types.map((type, i) => type.toWireType(destructors, given[i]));
        const result = cppInvokerFunc(cppTargetFunc, ...wired);
        if (destructors) runDestructors(destructors);
        else types.forEach((type, i) => type.destructorFunction?.(wired[i]));
        if (returns) return retType.fromWireType(result);
      });
    }`,
  );
  insertBefore(
    "var invokerFunction = new Function(",
    `if (!mayEval) {
      const call = [
        (handle, _, given) => Emval.toValue(handle)(...given),
        (handle, method, given) => Emval.toValue(handle)[getStringOrSymbol(method)](...given),
        (handle, _, given) => new (Emval.toValue(handle))(...given),
        (_, __, given) => given[0],
      ][kind];
      return emval_addMethodCaller((handle, method, destructors, address) => {
        const given = argFromPtr.map((read, i) => read(address + i * GenericWireTypeSize));
        const result = call(handle, method, given);
        if (!retType.isVoid) return emval_returnValue(toReturnWire, destructors, result);
      });
    }`,
  );
  return script.text;
}
