/**
 * The playground's command for a key, which then goes no further: the editor and the game alike.
 * @param {KeyboardEvent} event
 * @returns {"run" | "stop" | "edit" | "save" | undefined}
 */
export function commandFor(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  /** @type {Record<string, ReturnType<typeof commandFor>>} */
  const commands = event.shiftKey ? { enter: "stop" } : { enter: "run", e: "edit", s: "save" };
  const command = commands[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  return event.repeat ? undefined : command;
}
