export type ServerEntry = Record<string, unknown>;

/** One file format's list of MCP servers. A damaged text throws an error whose message completes "because …". */
export interface ServerList {
  get(text: string, name: string): ServerEntry | undefined;
  /** Changes that one entry and no other character. Undefined removes it. */
  set(text: string, name: string, entry: ServerEntry | undefined): string;
}
