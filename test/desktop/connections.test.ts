import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { connect, disconnect, listConnections } from '../../app/setup/connections.ts';
import { newAccount } from './account.ts';

const row = async (computer, id: string) => (await listConnections(computer)).find((found) => found.id === id);
const run = (command: string, args: string[], env = {}) => execFileSync(command, args, { env, encoding: 'utf8' });

describe('MCP entries', () => {
  test.each([
    ['claude-desktop', 'darwin', 'Library/Application Support/Claude/claude_desktop_config.json'],
    ['claude-desktop', 'win32', 'AppData/Roaming/Claude/claude_desktop_config.json'],
    ['claude-desktop', 'linux', '.config/Claude/claude_desktop_config.json'],
    ['cursor', 'darwin', '.cursor/mcp.json'],
    ['codex', 'darwin', '.codex/config.toml'],
  ] as const)('%s on %s gets an entry that starts the server with no PATH', async (id, platform, file) => {
    const { computer, read, at } = newAccount({ platform });
    expect(await row(computer, id)).toMatchObject({ installed: false, connected: false, path: at(file) });
    await connect(computer, id);
    const list = id === 'codex' ? parseToml(read(file)).mcp_servers : JSON.parse(read(file)).mcpServers;
    const { command, args, env } = list['phone-harness'];
    expect(run(command, args)).toBe('["mcp"]\n');
    expect(env).toEqual({ XDG_STATE_HOME: at('state') });
    expect(await row(computer, id)).toMatchObject({ installed: true, connected: true });
    await disconnect(computer, id);
    expect(read(file)).not.toContain('phone-harness');
  });

  test("Claude Desktop's MSIX build is set up in its private AppData", async () => {
    const { computer, write, at } = newAccount({ platform: 'win32' });
    const file = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json';
    write(file, '{}');
    expect(await row(computer, 'claude-desktop')).toMatchObject({ installed: true, path: at(file) });
  });

  test('a linked, private file with a BOM and CRLF stays all of those', async () => {
    const { computer, write, read, at } = newAccount();
    const text = '\ufeff{\r\n  // mine\r\n  "mcpServers": {\r\n    "a": { "url": "x" }\r\n  }\r\n}\r\n';
    write('dotfiles/mcp.json', text, 0o600);
    mkdirSync(at('.cursor'));
    symlinkSync('../dotfiles/mcp.json', at('.cursor/mcp.json'));
    await connect(computer, 'cursor');
    expect(read('dotfiles/mcp.json')).toMatch(/^\ufeff.*"phone-harness"/s);
    expect(read('dotfiles/mcp.json')).not.toMatch(/[^\r]\n/);
    expect(lstatSync(at('.cursor/mcp.json')).isSymbolicLink()).toBe(true);
    expect(statSync(at('dotfiles/mcp.json')).mode & 0o777).toBe(0o600);
    await disconnect(computer, 'cursor');
    expect(read('dotfiles/mcp.json')).toBe(text);
  });

  test.each([
    [Buffer.from('{"mcpServers": {"a": }}'), 'its JSON is damaged at line 1'],
    [Buffer.from('\ufeff{}', 'utf16le'), 'it is not saved as UTF-8'],
    [Buffer.alloc(5 << 20, ' '), 'it is larger than 4 MB'],
  ])('a file that cannot be read is named and left alone (%#)', async (bytes, cause) => {
    const { computer, write, at } = newAccount();
    write('.cursor/mcp.json', bytes);
    const message = `${at('.cursor/mcp.json')} was left as it is, because ${cause}`;
    await expect(connect(computer, 'cursor')).rejects.toThrow(message);
    await expect(disconnect(computer, 'cursor')).rejects.toThrow(message);
    expect((await row(computer, 'cursor')).warning).toContain(message);
    expect(readFileSync(at('.cursor/mcp.json')).equals(bytes)).toBe(true);
  });

  test("another tool's entry of the same name survives connecting twice, and comes back on undo", async () => {
    const { computer, write, read } = newAccount();
    const text = '[mcp_servers.phone-harness]\ncommand = "python"\ncwd = "/x"\n';
    write('.codex/config.toml', text);
    await disconnect(computer, 'codex');
    expect((await row(computer, 'codex')).detail).toContain('set aside');
    await connect(computer, 'codex');
    await connect(computer, 'codex');
    expect(read('.codex/config.toml')).not.toContain('cwd');
    await disconnect(computer, 'codex');
    expect(read('.codex/config.toml')).toBe(text);
  });

  test("an entry from a moved copy is outdated, and mending it keeps the owner's additions", async () => {
    const { computer, write, read } = newAccount();
    const old = { command: '/gone/node', args: ['/gone/phone-harness.cjs', 'mcp'], env: { ANDROID_SERIAL: 'R5' } };
    write('.cursor/mcp.json', JSON.stringify({ mcpServers: { 'phone-harness': old } }));
    expect(await row(computer, 'cursor')).toMatchObject({ connected: false, outdated: true });
    await connect(computer, 'cursor');
    expect(JSON.parse(read('.cursor/mcp.json')).mcpServers['phone-harness']).toMatchObject({
      command: process.execPath,
      env: { ANDROID_SERIAL: 'R5' },
    });
  });

  test("Homebrew's Node is named by the link that outlives an upgrade", async () => {
    const { computer, read } = newAccount();
    const { execPath } = process;
    process.execPath = '/opt/homebrew/Cellar/node@22/22.1.0/bin/node';
    await connect(computer, 'cursor').finally(() => Object.assign(process, { execPath }));
    expect(read('.cursor/mcp.json')).toContain('"/opt/homebrew/opt/node@22/bin/node"');
  });

  test('the packaged app names the Node beside it, and refuses to while macOS runs it from a temporary place', async () => {
    const { computer, write, read, at } = newAccount();
    write('apps/Phone Harness/runtime/node', '');
    await connect(computer, 'cursor');
    expect(read('.cursor/mcp.json')).toContain(at('apps/Phone Harness/runtime/node'));
    const translocated = newAccount({ install: 'AppTranslocation/1F/d/Phone Harness.app/Contents/Resources/app' });
    await expect(connect(translocated.computer, 'cursor')).rejects.toThrow('Move Phone Harness to Applications');
  });
});

describe('the skill', () => {
  const SKILL = '.claude/skills/phone-harness/SKILL.md';

  test('comes with the command, goes out of date with the package, and is removed whole', async () => {
    const { computer, write, read, at } = newAccount();
    await connect(computer, 'claude-code');
    expect(read(SKILL)).toMatch(/^---\nname: phone-harness\n---\nUse the phone/);
    expect((await row(computer, 'command')).connected).toBe(true);
    write('apps/Phone Harness/app/assets/skill.md', 'newer');
    expect((await row(computer, 'claude-code')).outdated).toBe(true);
    await disconnect(computer, 'claude-code');
    expect(existsSync(at('.claude/skills/phone-harness'))).toBe(false);
  });

  test("a link into the Python tool's checkout is set aside, never written through", async () => {
    const { computer, write, read, at } = newAccount();
    write('checkout/SKILL.md', 'theirs');
    mkdirSync(at('.claude/skills'), { recursive: true });
    symlinkSync('../../checkout', at('.claude/skills/phone-harness'));
    await disconnect(computer, 'claude-code');
    await connect(computer, 'claude-code');
    expect([read('checkout/SKILL.md'), read(SKILL)]).toEqual(['theirs', expect.stringContaining('Use the phone')]);
    await disconnect(computer, 'claude-code');
    expect(readlinkSync(at('.claude/skills/phone-harness'))).toBe('../../checkout');
  });
});

describe('the command', () => {
  test("a new shell runs ours ahead of the Python tool's, and undo restores the profile", async () => {
    const { computer, write, read, at, home } = newAccount({ env: { SHELL: '/bin/bash' } });
    const profile = 'export PATH="$HOME/.local/bin:$PATH"\n';
    write('.bash_profile', profile);
    write('.local/bin/phone-harness', '#!/bin/sh\necho python\n', 0o755);
    const inLoginShell = () => run('/bin/bash', ['-lc', `phone-harness 'a b' '$x'`], { HOME: home });
    await connect(computer, 'command');
    await connect(computer, 'command');
    expect(inLoginShell()).toBe('["a b","$x"]\n');
    expect(read('.bash_profile').match(/Phone Harness/g)).toHaveLength(1);
    await disconnect(computer, 'command');
    expect(inLoginShell()).toBe('python\n');
    expect(read('.bash_profile')).toBe(profile);
    expect(['.bashrc', 'state/phone-harness/bin/phone-harness'].filter((file) => existsSync(at(file)))).toEqual([]);
  });

  test.each([
    [undefined, ['.zprofile', '.zshrc']],
    ['/opt/homebrew/bin/fish', ['.config/fish/config.fish']],
    ['/bin/ksh', ['.profile']],
  ])('the shell %s on a Mac is set up in %j', async (SHELL, files) => {
    const { computer, read } = newAccount({ platform: 'darwin', env: { SHELL } });
    await connect(computer, 'command');
    for (const file of files) expect(read(file)).toMatch(/^export PATH='.*\/bin':"\$PATH" #/);
  });

  test('another phone-harness is named only while it comes first', async () => {
    const { computer, write, at } = newAccount();
    write('venv/phone-harness', '', 0o755);
    await connect(computer, 'command');
    const warningWith = async (...folders: string[]) =>
      (await row({ ...computer, env: { PATH: folders.map(at).join(':') } }, 'command')).warning;
    expect(await warningWith('venv', 'state/phone-harness/bin')).toContain(`${at('venv/phone-harness')}, comes first`);
    expect(await warningWith('venv')).toContain('opened before you connected');
    expect(await warningWith('state/phone-harness/bin', 'venv')).toBeUndefined();
  });

  test("npm's link to this same copy is no shadow", async () => {
    const { computer, write, at } = newAccount();
    write('apps/Phone Harness/app/cli-shim/phone-harness.cjs', '', 0o755);
    mkdirSync(at('npm'));
    symlinkSync(at('apps/Phone Harness/app/cli-shim/phone-harness.cjs'), at('npm/phone-harness'));
    expect((await row({ ...computer, env: { PATH: at('npm') } }, 'command')).warning).toBeUndefined();
  });

  test("Windows gets an ASCII batch file, and the user's PATH keeps its variables", async () => {
    const { computer, write, read, at } = newAccount({ platform: 'win32' });
    const registry = '%USERPROFILE%\\bin;C:\\Été;';
    write('registry', registry);
    const standIn = `case "$4" in *SetValue*) printf %s "$PHONE_HARNESS_NEW_PATH" > "$HOME/registry";; *) base64 < "$HOME/registry";; esac`;
    write('Windows/System32/WindowsPowerShell/v1.0/powershell.exe', `#!/bin/sh\n${standIn}\n`, 0o755);
    write('apps/Phone Harness/runtime/node.exe', '');
    computer.env.SystemRoot = at('Windows');
    await connect(computer, 'command');
    await connect(computer, 'command');
    expect(read('registry')).toBe(`${at('state/phone-harness/bin')};${registry}`);
    expect(read('state/phone-harness/bin/phone-harness.cmd')).toBe(
      '@"%USERPROFILE%/apps/Phone Harness/runtime/node.exe" "%USERPROFILE%/apps/Phone Harness/app/cli-shim/phone-harness.cjs" %*\r\n',
    );
    expect((await row(computer, 'command')).connected).toBe(true);
    await disconnect(computer, 'command');
    expect(read('registry')).toBe(registry);
  });
});
