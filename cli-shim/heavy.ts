// The command's second bundle. It has its own copy of the error class, so each entry here reports its own errors.
import { reportError } from './report-error.ts';
import type { ServeOptions } from './serve.ts';

export const serve = (options: ServeOptions) =>
  import('./serve.ts').then((module) => module.serve(options)).catch(reportError);

export const serveMcpOnStdio = () =>
  import('./mcp-stdio.ts').then((module) => module.serveMcpOnStdio()).catch(reportError);

export const runSetup = (verb: 'setup' | 'update', argv: string[]) =>
  import('../app/setup/commands.ts').then((module) => module[`${verb}Command`](argv)).catch(reportError);
