/** A name in a module or a class. */
export interface Member {
  kind: "class" | "function" | "hook" | "property" | "module";
  doc: string;
  /** What follows the name: `(x, y=0) -> float` or `: float`. */
  signature?: string;
  /** The key of what it is or returns. For a class, that of its instances. */
  type?: string | null;
  /** The keys of its parameters' types, by name. */
  parameters?: Record<string, string | null>;
  /** Whether it takes any settable property as a keyword. */
  takesSettings?: boolean;
  /** Whether it returns its first argument, or an instance of it. */
  givesArgument?: boolean;
  settable?: boolean;
}

/** A module or a class. */
export interface Type {
  name: string;
  doc: string;
  bases: string[];
  members: Record<string, Member>;
}

/** What `bee_web/playground/api_index.py` makes. */
export type ApiIndex = Record<string, Type>;
