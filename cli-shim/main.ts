// The `phone-harness` command. A piped script is the hot path, so everything else loads only when asked for.
import { EXIT } from '../app/wire/outcome.ts';
import { reportError } from './report-error.ts';
import { runScriptCommand } from './script-command.ts';
import { loadWorkspaceVariables } from './workspace.ts';

async function main(argv: string[]): Promise<number> {
  loadWorkspaceVariables(process.env);
  if (argv.length === 0 && !process.stdin.isTTY) return runScriptCommand('-', {});
  return (await import('./program.ts')).runProgram(argv);
}

// A reader such as `head` may leave early; that ends the command, and so its script.
process.stdout.on('error', () => process.exit(EXIT.failed));

void main(process.argv.slice(2))
  .catch(reportError)
  .then((code) => {
    process.exitCode = code;
  });
