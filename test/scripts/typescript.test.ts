import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runScript } from '../../app/scripts/run-script.ts';
import { startTestHost } from '../support/host.ts';

let host;
beforeAll(async () => {
  host = await startTestHost();
});
afterAll(() => host.close());

const run = (source, args = []) => host.cli(args, { stdin: `// a test\n${source}` });

describe('a TypeScript script', () => {
  test('has types, top-level await and the helpers in camelCase', async () => {
    const { code, stdout } = await run(`
      enum App { Settings = 'Settings' }
      const id: string = await openApp(App.Settings);
      console.log(id, (await findText('settings', { exact: true })).length > 0, { list: new Set([1]) });`);
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'com.android.settings true {"list":[1]}\n' });
  });

  test('reaches nothing of the computer', async () => {
    const { stdout } = await run(`
      const global = (0, eval)('globalThis');
      console.log(['process', 'require', 'fetch', 'std', 'os', 'bridge'].filter((name) => name in global));
      console.log(await import('node:fs').catch((error) => error.message));`);
    expect(stdout).toMatch(/^\[\]\nCannot import "node:fs"/);
  });

  test('keeps nothing from the script before it', async () => {
    await run('globalThis.left = 1; Array.prototype.map = null;');
    expect((await run('console.log(typeof left, [1].map(String))')).stdout).toBe('undefined ["1"]\n');
  });

  test.each([12, 20, 28, 60])('that holds %i MB does not spoil the next', async (megabytes) => {
    const session = host.session();
    const outcomeOf = (source) =>
      runScript(host.services, session, { source, filename: 'a.ts' }, { signal: session.signal, io: {} });
    const outcomes = [
      await outcomeOf(`await wait(0); const held = new Uint8Array(${megabytes}e6); await wait(0);`),
      await outcomeOf('await wait(0)'),
    ];
    expect(outcomes.map(({ report }) => report)).toEqual(['', '']);
  });

  test.runIf(process.platform === 'linux')('that is cancelled as its thread starts leaves no file open', async () => {
    const session = host.session();
    for (let ms = 10; ms < 200; ms += 10) {
      const script = { source: 'await wait(60)', filename: 'a.ts', timeoutSeconds: ms / 1000 };
      await runScript(host.services, session, script, { signal: session.signal, io: {} });
    }
    const openModules = () =>
      readdirSync('/proc/self/fd', { withFileTypes: true })
        .filter(({ name }) => existsSync(`/proc/self/fd/${name}`))
        .map(({ name }) => readlinkSync(`/proc/self/fd/${name}`))
        .filter((path) => /\.m?js$/.test(path));
    await expect.poll(openModules, { timeout: 30_000 }).toEqual([]);
  });

  test.each([
    ['const a = 1;\nconst = 2;', /^SyntaxError: .*\n {2}at script.ts:3: const = 2;\n$/],
    [
      '\nawait tap_text("OK");',
      /^ReferenceError: tap_text is not defined. Did you mean tapText\? .*\n {2}at script.ts:3: /,
    ],
    [
      'type A = string;\nawait tap(99999, 5);',
      /^BadArgument: \(99999, 5\) is off the screen, .*\n {2}at script.ts:3: await tap\(99999, 5\);\n$/,
    ],
    ['await scroll("sideways");', /^BadArgument: scroll: direction: expected one of .*\n {2}at script.ts:2/],
    ['await tapText("OK", { exat: true });', /^BadArgument: tap_text: there is no argument "exat"/],
    ['await press("nonsense");', /nonsense.*\n {2}at script.ts:2/],
    [
      'function f() {\n  throw new TypeError("mine");\n}\nf();',
      /^TypeError: mine\n {2}at script.ts:3: .*\n {2}at script.ts:5: f\(\);\n$/,
    ],
    ['await new Promise(() => {});', /awaits a promise that nothing can settle/],
    ['const f = () => f(); f();', /stack overflow/],
    ['const screen = await screen();', /A variable hides the helper screen/],
    ['screen().map(String);', /^TypeError: .*write \(await screen\(…\)\)/],
    ['await sleep(1);', /Use waitForText, or wait\(seconds\)/],
    ['throw new Error("out of memory on the phone");', /^Error: out of memory on the phone/],
    ['exit("no such row");', /^no such row\n$/],
    ['exit(256);', /^$/],
  ])('fails at its own line: %s', async (source, message) => {
    const { code, stderr } = await run(source);
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
  });

  test.each([
    'main();',
    'void main()',
    '(async () => { await main(); })();',
    'main().then(() => print("done"));',
    'Promise.all([main()]);',
    '[1].forEach(main);',
    'new Set([1]).forEach(async () => { await main(); });',
    '[1].map(main);',
    'setTimeout(main, 1);',
    'true && main?.();',
    'const p = main();',
    'const p = main(); await p.then(() => {}, () => {}); const q = p.finally(() => {});',
    'const jobs = { all: [0, Promise.race([main()])] };',
    'let p; p = Promise.resolve(main());',
    'const p = new Promise((_, reject) => main().catch(reject));',
    'const p = Array.from([1], async (n) => main());',
    '[1].filter(main);',
    'const p = ({ async run() { await main(); } }).run();',
    'class Job { static async #go() { return main(); } static p = Job.#go(); }',
    'async function* steps() { yield await main(); } const p = steps().next();',
    'const p = main(); await main().catch(() => {}); await wait(0); exit(0);',
    'let p; await new Promise((done) => { p = main().then(done); });',
  ])('fails when a promise that nothing handles rejects: %s', async (line) => {
    const { code, stderr } = await run(`async function main() { await send('no.such.op'); }\n${line}`);
    expect(stderr).toMatch(/^Unsupported: .*\n {2}at script.ts:2/);
    expect(code).toBe(1);
  });

  test('stops as soon as a promise that it let go of rejects', async () => {
    const { code, stdout } = await run(`
      async function main() { throw new Error('early'); }
      main();
      await wait(0);
      print('went on');`);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  });

  test.each([
    ['const p = Promise.reject(new RangeError("kept"));', /^RangeError: kept\n/],
    ['const p = import("node:fs");', /^Error: Cannot import/],
    [
      'async function main() {\n  null.x;\n}\nconst p = main();',
      /^TypeError: .*\n {2}at script.ts:3: null.x;\n {2}at script.ts:5: const p = main\(\);\n$/,
    ],
  ])('reports a stored rejection: %s', async (source, message) => {
    expect(await run(source)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });

  test('may handle a stored rejection later, in any way', async () => {
    const { code, stdout } = await run(`
      const failing = async (name) => { throw new Error(name); };
      const [a, b, c, d] = ['a', 'b', 'c', 'd'].map(failing);
      async function* steps() { yield d; }
      await wait(0);
      try { await a; } catch (error) { print(error.message); }
      print((await Promise.allSettled([b]))[0].status, await Promise.any([c, 'any']));
      try { for await (const step of steps()); } catch (error) { print(error.message); }`);
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'a\nrejected any\nd\n' });
  });

  test('keeps the meaning of each form of async function', async () => {
    const { code, stdout } = await run(`
      print(await hoisted(1, 2), hoisted.name, hoisted() instanceof Promise);
      async /* ( */ function hoisted(a, b = a /* ) */)
      { var a; return [a, b, arguments.length].join(); }
      class Base { name() { return 'base'; } }
      class Child extends Base {
        own = 'own'
        async ['na' + 'me']() { return super.name() + this.own; }
        static async async<T>(value: T): Promise<T> { return value; }
        field = async () => this.own
      }
      print(await new Child().name(), await Child.async(1), await new Child().field());
      const curried = async a => async function down(n) { return n ? down(n - 1) : a; };
      print(await (await curried('deep'))(3), await (async ({ a }) => ({ a }))().catch((error) => error.name));`);
    expect({ code, stdout }).toEqual({ code: 0, stdout: '1,2,2 hoisted true\nbaseown 1 own\ndeep TypeError\n' });
  });

  test('keeps its meaning where a statement drops a result', async () => {
    const { code, stdout } = await run(`
      const failing = async () => { throw new Error('handled'); };
      failing().catch((error) => print(error.message))
      class Base { constructor(n) { print(n) } }
      class Child extends Base { constructor() { super('super'); this.say?.() } say() { print(this instanceof Child) } }
      new Child
      if (false) print('no'); else(print('else'))
      ;[[1]].forEach(function (row, index) { row.forEach((n) => { print(this.name, n, index) }) }, { name: 'this' })
      do(print('do'));while(false)`);
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'super\ntrue\nelse\nthis 1 0\ndo\nhandled\n' });
  });

  test('runs its steps in order when an await is forgotten, and stops at the first that fails', async () => {
    expect((await run('home(); openApp("Notes"); console.log(await currentApp());')).stdout).toMatch(/notes/);
    const { code, stderr } = await run('home(); tapText("No such label"); openApp("Settings");');
    expect(stderr).toMatch(/^ElementNotFoundError/);
    expect(code).toBe(1);
    expect(await host.call('current_app')).toMatch(/launcher/);
  });

  test('can catch an error by its class, and set its exit code', async () => {
    const { code, stdout } = await run(
      'try { await send("no.such.op"); } catch (e) { print(e instanceof Unsupported, e.message); } exit(7); print("late");',
    );
    expect({ code, stdout }).toEqual({ code: 7, stdout: "true demo cannot 'no.such.op'\n" });
  });

  test('is called back, can call helpers from there, and gets its own exception', async () => {
    const { stdout } = await run(`
      await openApp('Contacts');
      print(await scrollUntil(async (boxes) => boxes.length > 0 && (await currentApp()).includes('contacts') && 'seen'));
      class Mine extends Error {}
      await scrollUntil(() => { throw new Mine(); }).catch((error) => print(error instanceof Mine));`);
    expect(stdout).toBe('seen\ntrue\n');
  });

  test('drives two phones without mixing them up', async () => {
    const { stdout } = await run(`
      const [a, b] = [await connect('demo', 'a'), await connect('demo', { serial: 'b' })];
      await Promise.all([a.openApp('Settings'), b.openApp('Notes')]);
      print(a.name, await a.currentApp(), (await b.currentApp()).includes('notes'));`);
    expect(stdout).toBe('demo com.android.settings true\n');
  });

  test('has what agent_helpers.ts exports, and an error there names that file', async () => {
    const file = join(host.env.PH_AGENT_WORKSPACE, 'agent_helpers.ts');
    mkdirSync(host.env.PH_AGENT_WORKSPACE, { recursive: true });
    writeFileSync(
      file,
      '\uFEFFimport { wait } from "phone-harness";\r\nexport const twice = async (n: number) => (await wait(0), n * 2);\r\nexport function bad() { null.x; }\r\n',
    );
    const { stdout, stderr } = await run('print(await twice(21)); bad();');
    rmSync(file);
    expect(stdout).toBe('42\n');
    expect(stderr).toMatch(/at agent_helpers.ts:3: .*\n {2}at script.ts:2/);
  });

  test('saves a screenshot through the caller, and leaves a file of another kind alone', async () => {
    writeFileSync(join(host.home, 'notes.txt'), 'mine');
    const { stdout, stderr } = await run('await screenshot("shots/é 1.png"); await screenshot("notes.txt");');
    expect(readFileSync(stdout.trim()).subarray(1, 4).toString()).toBe('PNG');
    expect(stderr).toMatch(/left alone/);
    expect(readFileSync(join(host.home, 'notes.txt'), 'utf8')).toBe('mine');
  });

  test('streams its output, and Ctrl-C stops it and says what it had done', async () => {
    const running = run('await home(); console.log("first"); await wait(600);');
    await running.printed('first');
    running.child.kill('SIGINT');
    const { code, stderr } = await running;
    expect(stderr).toMatch(/Already done on the phone.*\n {2}- /);
    expect(code).toBe(130);
  });

  test.each([
    ['a loop with no end', 'for (;;);', ['--timeout', '0.5'], /stopped after 0.5 s/],
    ['endless output', 'for (;;) console.log("x".repeat(10000));', [], /printed more than 16 MB/],
    ['endless memory', 'const all = []; for (;;) all.push(new Uint8Array(1e7));', [], /more than 256 MB/],
    [
      'endless small objects',
      'const all = []; for (;;) all.push({ text: "x".repeat(500) + all.length });',
      [],
      /more than 256 MB/,
    ],
    ['endless calls', 'for (let i = 0; i < 5000; i++) wait(60);', [], /more than 1000 calls/],
    ['a huge source', `/*${'x'.repeat(1.1e6)}*/`, [], /larger than 1 MB/],
  ])('is refused for %s, and the next one works', async (_name, source, args, message) => {
    const { code, stderr } = await run(source, args);
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
    expect((await run('print(1)')).stdout).toBe('1\n');
  });
});
