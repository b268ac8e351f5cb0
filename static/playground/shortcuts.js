/**
 * The playground's command for a key, which then goes no further: the editor and the game alike.
 * @param {KeyboardEvent} event
 * @returns {"run" | "stop" | "edit" | "save" | undefined}
 */
export function commandFor(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  /** @type {Record<string, ReturnType<typeof commandFor>>} */
  const commands = event.shiftKey ? { enter: "stop" } : { enter: "run", e: "edit", s: "save" };
  // In another alphabet, such as Cyrillic, a shortcut goes by where its key is.
  const isLatin = !/[^\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  const command = commands[(isLatin ? event.key : event.code.replace("Key", "")).toLowerCase()];
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  return event.repeat ? undefined : command;
}
