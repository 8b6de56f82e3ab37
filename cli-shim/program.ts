import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Command, CommanderError, Option } from 'commander';
import { readManifest } from '../app/calls/manifest.ts';
import { builtEntry, packageFile } from '../app/common/package-files.ts';
import { version } from '../app/common/version.ts';
import { pathsFor } from '../app/store/paths.ts';
import { quitHost } from '../app/wire/dial.ts';
import { EXIT } from '../app/wire/outcome.ts';
import { addCatalogueCommands, parseNumber } from './catalogue-commands.ts';
import { openClient } from './client.ts';
import { DEFAULT_TIMEOUT_SECONDS, runScriptCommand } from './script-command.ts';
import { terminalIo } from './terminal.ts';

const INTRO = `Lets an AI agent use a real phone while its owner watches and approves.

Pipe in a script: Python, or TypeScript when its first line starts with //.

  phone-harness <<'TS'
  // task: look at the weather
  await openApp('Weather');
  console.log((await screen()).map((box) => box.text));
  TS

Exit codes: 0 done, 1 failed, 2 usage, 3 denied or refused by the owner's gate.`;

/** The parts that bring a host or a server with them. They are built apart, to keep this command quick to start. */
const loadHeavy = (): Promise<typeof import('./heavy.ts')> => import(pathToFileURL(builtEntry('heavy')).href);

function addOwnCommands(program: Command, finish: (code: number) => void): void {
  program
    .command('run')
    .description('Runs a .ts, .js or .py script, or standard input.')
    .argument('[file]', 'the script', '-')
    .argument('[args...]', "a Python script's own arguments")
    .option('--timeout <seconds>', 'stop it after this long; 0 for never', parseNumber, DEFAULT_TIMEOUT_SECONDS)
    .action(async (file, args, { timeout }) =>
      finish(await runScriptCommand(file, { timeout: Math.max(0, timeout), args })),
    );
  program
    .command('skill')
    .description("Prints the agent's manual.")
    .action(() => void process.stdout.write(readFileSync(packageFile('assets', 'skill.md'))));
  program
    .command('open')
    .description("Opens the owner's window, or its page in the browser.")
    .action(async () => {
      const client = await openClient({ env: process.env, via: 'cli', io: terminalIo() });
      await client.request('open', undefined).finally(client.close);
    });
  program
    .command('quit')
    .description('Stops Phone Harness.')
    .action(async () =>
      console.log((await quitHost(pathsFor(process.env))) ? 'Stopped.' : 'Phone Harness is not running.'),
    );
  program
    .command('serve')
    .description("Runs Phone Harness in this terminal, and prints a one-time link to the owner's page.")
    .option('--policy <file>', 'a policy for unattended test phones')
    .addOption(new Option('--transport <kind>', 'also serve MCP over HTTP').choices(['http', 'streamable-http', 'sse']))
    .option('--host <address>', 'the address for MCP over HTTP', '127.0.0.1')
    .option('--port <number>', 'its port; 0 picks a free one', parseNumber, 8080)
    .option('--auth-token <token>', 'its bearer token; or set PHONE_HARNESS_AUTH_TOKEN')
    .action(async (options) => finish(await (await loadHeavy()).serve(options)));
  program
    .command('mcp')
    .description('Serves MCP on standard input and output.')
    .action(async () => finish(await (await loadHeavy()).serveMcpOnStdio()));
  for (const [verb, description] of [
    ['setup', 'Puts this command on PATH and connects an agent.'],
    ['update', 'Looks for a newer version, and asks before installing it.'],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .helpOption(false)
      .allowUnknownOption()
      .argument('[args...]')
      .action(async (args) => finish(await (await loadHeavy()).runSetup(verb, args)));
  }
}

export async function runProgram(argv: string[]): Promise<number> {
  let exitCode: number = EXIT.done;
  const finish = (code: number) => {
    exitCode = code;
  };
  const program = new Command('phone-harness')
    .description(INTRO)
    .version(`phone-harness ${version}`)
    .option('--session <id>', 'use this cloud session')
    .on('option:session', (id) => {
      process.env.PHONE_HARNESS_SESSION = id;
    })
    .showHelpAfterError('See `phone-harness --help`.')
    .exitOverride();
  addOwnCommands(program, finish);
  addCatalogueCommands(program, readManifest(), finish);

  const words = argv.map((word, index) => (index === 0 && word === '--doctor' ? 'doctor' : word));
  const onlyScriptFlags = /^(--(session|timeout)(=|\0)[^\0]*\0)+$/.test(`${words.join('\0')}\0`);
  try {
    await program.parseAsync(onlyScriptFlags && !process.stdin.isTTY ? ['run', ...words] : words, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    throw error;
  }
}
