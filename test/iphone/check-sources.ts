// Holds what we say to macOS and to WebDriverAgent against their own definitions.
// Usage: tsx test/iphone/check-sources.ts CRATES WEBDRIVERAGENT
//   CRATES          the objc2 framework crates, generated from Apple's headers, and core-graphics
//   WEBDRIVERAGENT  the appium-webdriveragent package, unpacked
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import koffi from 'koffi';
import { packageFile } from '../../app/common/package-files.ts';
import { bind } from '../../native/macos/bindings.ts';
import { keyCodes, sdk } from '../../native/macos/constants.ts';
import { routesOf } from '../simulators/wda/routes.ts';

const [crates, agent] = process.argv.slice(2);
const textIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('\n');
const crate = (name) => textIn(join(crates, name, 'src'), '.rs');
const all = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, found]) => found))];
function each(what, items, check) {
  for (const item of items) check(item);
  console.log(`${items.length} ${what} agree`);
}

const headers = {
  CoreFoundation: crate('objc2-core-foundation'),
  CoreGraphics: crate('objc2-core-graphics'),
  ApplicationServices: crate('objc2-application-services'),
  IOKit: crate('objc2-io-kit'),
  classes: ['objc2-app-kit', 'objc2-foundation', 'objc2-vision'].map(crate).join('\n'),
};
const everything = Object.values(headers).join('\n');

each('constants', Object.entries(sdk), ([name, value]) => {
  const [, number, shift = 0] =
    new RegExp(
      `alias = "${name}"\\)\\]\\s*(?:#.*\\s*)*(?:pub )?const \\w+[^=]*= (?:Self\\()?(-?\\d+)(?:<<(\\d+))?`,
    ).exec(everything) ?? [];
  assert.equal(number * 2 ** shift, value, name);
});

// biome-ignore format: a table
const KEY_NAMES = {
  '.': 'ANSI_PERIOD', ',': 'ANSI_COMMA', '/': 'ANSI_SLASH', ';': 'ANSI_SEMICOLON', "'": 'ANSI_QUOTE', '`': 'ANSI_GRAVE',
  '[': 'ANSI_LEFT_BRACKET', ']': 'ANSI_RIGHT_BRACKET', '\\': 'ANSI_BACKSLASH', '-': 'ANSI_MINUS', '=': 'ANSI_EQUAL',
  enter: 'RETURN', backspace: 'DELETE', cmd: 'COMMAND', alt: 'OPTION', ctrl: 'CONTROL',
};
const events = crate('core-graphics');
each('key codes', Object.entries(keyCodes), ([key, code]) => {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? `ANSI_${key}` : `${key}(?:_ARROW)?`).toUpperCase();
  assert.equal(Number(new RegExp(`const ${name}: CGKeyCode = (\\w+)`).exec(events)?.[1]), code, key);
});

const PRIMITIVES = {
  u8: 'bool',
  c_uchar: 'bool',
  bool: 'bool',
  u16: 'int16',
  c_float: 'float',
  c_double: 'double',
  CGPoint: 'struct',
  CFRange: 'struct',
};
/** How a Rust type travels in a call. */
function passedAs(type = 'void') {
  const name = type.replace('libc::', '').trim();
  if (/^[&*]|^(Option|NonNull)</.test(name)) return 'pointer';
  if (/^([iu]32|c_u?int|pid_t|kern_return_t|mach_port_t|OSStatus)$/.test(name)) return 'int32';
  if (/^([iu]64|[iu]size|c_u?long)$/.test(name)) return 'int64';
  if (name === 'void' || PRIMITIVES[name]) return PRIMITIVES[name] ?? name;
  const [, alias, inner] =
    new RegExp(`type ${name} = ([^;]+);|struct ${name}\\(pub ([^)]+)\\)`).exec(everything) ?? assert.fail(name);
  return passedAs(alias ?? inner);
}
function oursAs(spec) {
  const { primitive } = koffi.type(spec);
  return (
    { Record: 'struct', String: 'pointer', Float32: 'float', Float64: 'double' }[primitive] ??
    primitive.toLowerCase().replace('uint', 'int')
  );
}
const declared = [];
const bindings = bind((path) => ({
  symbol() {},
  func:
    (...signature) =>
    () =>
      declared.push([basename(path), ...signature]),
}));
for (const [name, call] of Object.entries(bindings)) if (name !== 'loadFramework') call();
each(
  'signatures',
  declared.filter(([framework]) => headers[framework]),
  ([framework, name, result, parameters]) => {
    const [, theirs, returns] =
      new RegExp(`fn ${name}\\(([^)]*)\\)(?: -> ([^;{]+))?;`).exec(headers[framework]) ?? assert.fail(name);
    const expected = [returns, ...all(theirs, /(\w+: [^,]+)/g).map((parameter) => parameter.replace(/^\w+: /, ''))];
    assert.deepEqual(
      [result, ...parameters].map(oursAs),
      expected.map((type) => passedAs(type)),
      name,
    );
  },
);
console.log(
  `not in these headers: ${declared.flatMap(([framework, name]) => (headers[framework] ? [] : name)).join(', ')}`,
);

const native = textIn(packageFile('native', 'macos'), '.ts');
const selectors = all(native, /'([a-z]\w*(?::\w*)+)'/g).filter((name) => name.endsWith(':'));
const getters = all(native, /s\.send(?:For)?\([^']*(?:'[A-Z]\w+'[^']*)*'([a-z]\w+)'/g).filter(
  (name) => name !== 'alloc',
);
each('selectors', [...selectors, ...getters], (name) =>
  assert.match(headers.classes, new RegExp(`method\\(${name}_?\\)`), name),
);

const server = textIn(join(agent, 'WebDriverAgentLib'), '.m');
each('routes', Object.keys(routesOf()), (route) => {
  const [method, path, kind] = route.replace(/\/[A-Z]+\//, '/:uuid/').split(' ');
  const head = `[FBRoute ${method}:@"${path}"]`;
  const ways = server
    .split(head)
    .slice(1)
    .map((rest) => (rest.startsWith('.withoutSession') ? 'without' : 'with'));
  assert.deepEqual(
    [...new Set(ways)].sort(),
    { free: ['with', 'without'], 'only-free': ['without'] }[kind] ?? ['with'],
    route,
  );
});
const client = textIn(packageFile('app', 'phones', 'wda'), '.ts');
const settings = all(/SESSION_SETTINGS = \{[^}]+/.exec(client)[0], /^ {2}(\w+):/gm);
each('settings', [...settings, 'defaultActiveApplication'], (name) =>
  assert.ok(server.includes(`= @"${name}";`), name),
);
