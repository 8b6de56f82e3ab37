import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

describeWith(['python3'], 'a Python script', () => {
  let host;
  beforeAll(async () => {
    host = await startTestHost();
  });
  afterAll(() => host.close());

  const run = (stdin, args = [], env = {}) => host.cli(args, { stdin, env });
  const outputOf = async (source) => {
    const { stdout, stderr } = await run(source);
    expect(stderr).toBe('');
    return stdout;
  };

  test('runs as __main__ with the helpers in scope, and importable', async () => {
    const source = `from phone_harness.helpers import find_text as find
time.sleep(0)
print(__name__, open_app("Settings"), find("settings", exact=True)[0]["confidence"], phone.name, phone.supports("nav.back"), "é😀")`;
    expect(await outputOf(source)).toBe('__main__ com.android.settings 1.0 demo True é😀\n');
  });

  test('gets tuples, frozensets, floats and None where the Python tool gave them', async () => {
    const source = `open_app("Contacts")
print(focus_probe(), image_point(0, 0), type(scroll_screen()["before"]).__name__, home(), wait_for_text("absent", timeout=0))
print(type(send("screen.capture", path=Path("a.png"))).__name__, send("input.scroll", x=300, y=900, dy=-10))`;
    expect(await outputOf(source)).toBe('(True,) (0.0, 0.0) frozenset None None\ntuple None\n');
  });

  test("gets a lambda's own values back", async () => {
    const source = `open_app("Contacts")
class Mine: pass
mine = Mine()
print(scroll_until(lambda boxes: mine) is mine, scroll_until(lambda boxes: (1, current_app()[:3])), scroll_until(lambda boxes: {}, max_scrolls=0))
seen = []
got = scroll_collect(lambda boxes: ((b["text"][0], 1) for b in boxes), max_scrolls=1, on_progress=lambda *a: seen.append(a[0]))
print(type(got["items"][0]).__name__, len(got["items"]) == len(set(got["items"])), seen)
try: scroll_until(lambda boxes: 1 / 0)
except ZeroDivisionError: print("mine", connection_state())`;
    expect(await outputOf(source)).toBe("True (1, 'com') None\ntuple True [1]\nmine ready\n");
  });

  test.each([
    ['send("nope")', 'Unsupported'],
    ['tap_text("No such label")', 'RuntimeError'],
    ['scroll("sideways")', 'ValueError'],
    ['connect("palm")', 'ValueError'],
    ['tap_text("e", index=999)', 'IndexError'],
    ['push_file("~/missing.txt")', 'FileNotFoundError'],
    ['tap(1)', 'TypeError'],
    ['tap(1, 2, z=3)', 'TypeError'],
  ])('%s raises %s', async (call, kind) => {
    expect(await outputOf(`try: ${call}\nexcept ${kind}: print("caught")`)).toBe('caught\n');
  });

  test.each([
    ['x = 1\ntap_txt("OK")', /line 2, in <module>\n {4}tap_txt[\s\S]*Did you mean tap_text\?/],
    ['x = (', /SyntaxError/],
    ['await tapText("OK")', /TypeScript script starts with a `\/\/` line/],
    ['tap(-5, 1)', /line 1[\s\S]*ValueError: \(-5, 1\) is off the screen/],
  ])('fails in its own lines alone: %s', async (source, message) => {
    const { code, stderr } = await run(source);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/phone_harness|launch\.py/);
    expect(code).toBe(1);
  });

  test('passes sys.exit through, and a file gets its arguments', async () => {
    writeFileSync(
      join(host.home, 'mon script é.py'),
      '\uFEFFimport sys\r\n\r\nprint(sys.argv[1:], __file__)\r\nsys.exit(9)\r\n',
    );
    const { code, stdout } = await run('', ['run', 'mon script é.py', 'one']);
    expect({ code, stdout }).toEqual({ code: 9, stdout: "['one'] mon script é.py\n" });
  });

  test("has the workspace's helpers and .env", async () => {
    const workspace = host.env.PH_AGENT_WORKSPACE;
    mkdirSync(workspace, { recursive: true });
    writeFileSync(join(workspace, '.env'), '\uFEFF# mine\r\nGREETING="hello"\r\n');
    writeFileSync(
      join(workspace, 'agent_helpers.py'),
      'from phone_harness.helpers import connection_state\ndef state(): return connection_state()\n',
    );
    const output = await outputOf(
      'import os\nfrom phone_harness.helpers import state as again\nprint(state(), again(), os.environ["GREETING"])',
    );
    rmSync(workspace, { recursive: true });
    expect(output).toBe('ready ready hello\n');
  });

  test('drives two phones from two threads', async () => {
    const source = `from concurrent.futures import ThreadPoolExecutor
print(list(ThreadPoolExecutor().map(lambda n: connect("demo", serial=n).open_app("Settings"), "ab")))`;
    expect(await outputOf(source)).toBe("['com.android.settings', 'com.android.settings']\n");
  });

  test('is stopped at its timeout, with what it had done', async () => {
    const { code, stderr } = await run('home()\nwhile True: pass', ['--timeout', '5']);
    expect(stderr).toMatch(/stopped after 5 s[\s\S]*Already done/);
    expect(code).toBe(1);
  });

  test('streams its output, and ends when the command is killed', async () => {
    const running = run('print("up")\ntime.sleep(600)');
    await running.printed('up');
    running.child.kill('SIGKILL');
    // Python holds the command's output open, so this resolves only once Python has ended too.
    expect((await running).signal).toBe('SIGKILL');
  });

  test('says what to do when there is no Python', async () => {
    const { code, stderr } = await run('print(1)', [], { PHONE_HARNESS_PYTHON: join(host.home, 'no-python') });
    expect(stderr).toMatch(/^phone-harness: .*no python3 was found.*TypeScript.*\n$/);
    expect(code).toBe(1);
  });
});
