/** Who is calling. */
export interface Agent {
  /** Issued by the host, and kept across one agent's commands. Grants and budgets belong to it. Safe to show. */
  readonly identity: string;
  /** What the agent calls itself, such as `Claude Code`: its own claim. */
  readonly name: string;
  /** `flow` is a saved flow that the owner started; the gate applies to it as to any agent. */
  readonly via: 'python' | 'typescript' | 'cli' | 'node' | 'mcp' | 'mcp-http' | 'flow';
  /** What it says it is doing: its own claim too. */
  task: string;
  step: string;
}
