import type { Action } from '../../phones/actions.ts';
import type { Risk } from '../verdict.ts';
import { typedIn } from './keys.ts';
import { readShell, type Words } from './shell-syntax.ts';

/** What one command of a shell line comes to: a read, a dump of the screen's elements, a helper's action, or a risk. */
type ShellPart = 'read' | 'dump' | Action | Risk;

export const withoutReads = (parts: ShellPart[]) => parts.filter((part) => part !== 'read' && part !== 'dump');

/** Programs that change nothing, whatever they are given. */
const ALWAYS_READ = new Set(
  `ls cat head tail grep egrep fgrep wc cut tr echo id whoami uname uptime df du ps pwd stat sleep true false which
  pidof pgrep getprop getenforce md5sum sha1sum sha256sum basename dirname readlink realpath free nproc printenv cd`.split(
    /\s+/,
  ),
);
const SERVICES =
  `window activity package battery power display input input_method notification wifi connectivity meminfo
  cpuinfo gfxinfo diskstats telephony\\.registry audio alarm usagestats location deviceidle accessibility account
  bluetooth_manager media_session netstats SurfaceFlinger`.replace(/\s+/g, '|');
const SECTIONS = 'windows|displays|policy|activities|top|recents|services|packages|--noredact|-a|\\w+(\\.\\w+)+';
/** The exact forms in which other programs only read. Many take a word that makes them write. */
const READ_FORMS = [
  `dumpsys( -l| (${SERVICES})( (${SECTIONS}))*)?`,
  '(pm|cmd package) (list|path|resolve-activity|query-activities)( \\S+)*',
  'pm dump [\\w.]+',
  'settings( --user \\w+)? (get \\w+ [\\w.]+|list \\w+)',
  'wm (size|density)',
  'am (get-current-user|get-config|stack list)',
  'ime list( -[as])*',
  'service list',
  '(cmd )?appops get [\\w. ]+',
  'content query( --(uri|projection|where|sort|user) \\S+)+',
  'date( -u)?( \\+\\S+)?',
  'ip( -[46o])* (a|addr|address|route|link)( show( dev)?( \\w+)?)?',
  'ifconfig( \\w+)?',
  'top( -[bq]| -[nm] ?\\d+)+',
  'sort( -[bfhnruV]+| -k ?[\\d,]+)*',
  'uniq( -[cdiu]+)*',
  'sed -n \\d+(,\\d+)?p',
  'find( [^-\\s]\\S*| -(i?name|i?path|type|maxdepth|mindepth|mtime|mmin|size|newer|print|o|not|\\d+))*',
  'logcat(?=.* -[dt]\\b)( -d| -[tvbsem] [^-\\s]\\S*| --pid=\\d+| [\\w*.]+:[VDIWEFS])+',
  'screencap( -p)?',
  'uiautomator dump( --compressed)?( /dev/tty| /dev/stdout| /(sdcard|data/local/tmp)/(window_dump|ui|dump|view)\\.xml)?',
].map((form) => new RegExp(`^${form}$`));

/** What the commonest other commands do, for the owner's sake; anything else is just a shell command. */
const RISK_FORMS: [RegExp, Risk][] = [
  [/^(rm|rmdir|(pm|cmd package) (clear|uninstall)|content delete)\b/, 'delete'],
  [/^(dumpsys|cmd) clipboard( get\S*)?$/, 'clipboard'],
  [/^am start .*android\.intent\.action\.CALL/, 'call'],
];

const KEY_NUMBERS: Record<string, string> = {
  3: 'home',
  4: 'back',
  19: 'up',
  20: 'down',
  21: 'left',
  22: 'right',
  23: 'dpad_center',
  24: 'volumeup',
  25: 'volumedown',
  26: 'power',
  61: 'tab',
  62: 'space',
  66: 'enter',
  67: 'del',
  82: 'menu',
  84: 'search',
  111: 'escape',
  112: 'forward_del',
  122: 'move_home',
  123: 'move_end',
  160: 'numpad_enter',
  187: 'app_switch',
  224: 'wakeup',
  279: 'paste',
};

function keyOf(code: string): Action {
  const number = /^\d+$/.test(code) ? Number(code) : Number.NaN;
  let name =
    KEY_NUMBERS[number] ??
    code
      .toLowerCase()
      .replace(/^keycode_/, '')
      .replace(/^numpad_(?=\d)/, '');
  if (number >= 7 && number <= 16) name = String(number - 7);
  else if (number >= 144 && number <= 153) name = String(number - 144);
  else if (number >= 29 && number <= 54) name = String.fromCharCode(number + 68);
  else if (!Number.isNaN(number) && !KEY_NUMBERS[number]) name = `keycode ${number}`;
  if (name === 'home' || name === 'back') return { type: name };
  return name === 'wakeup' ? { type: 'wake' } : { type: 'key', combo: name };
}

export const typing = (text: string): Action => ({ type: 'text', text, delayMs: 0, keystrokes: true });

const UNSEEN_TEXT = typing('?');

function inputParts(args: Words): ShellPart[] {
  const [verb, ...rest] = /^(touchscreen|keyboard)$/.test(args[0] ?? '') ? args.slice(1) : args;
  const known = rest.filter((word) => word !== undefined);
  const types = args.some((word) => word === undefined || /^(text|key)/.test(word));
  const unknown: ShellPart[] = types ? [UNSEEN_TEXT, 'shell'] : ['shell'];
  if (known.length < rest.length || known.length === 0) return unknown;
  const numbers = known.every((word) => /^\d+(\.\d+)?$/.test(word)) ? known.map(Number) : [];
  const [x = 0, y = 0, toX = 0, toY = 0, durationMs = 300] = numbers;
  if (verb === 'tap' && numbers.length === 2) return [{ type: 'tap', x, y }];
  if (verb === 'swipe' && (numbers.length === 4 || numbers.length === 5)) {
    return [{ type: 'drag', from: { x, y }, to: { x: toX, y: toY }, durationMs, steps: 1 }];
  }
  if (verb === 'text') return [typing(known.join(' ').replaceAll('%s', ' '))];
  return verb === 'keyevent' && !known.some((word) => word.startsWith('-')) ? known.map(keyOf) : unknown;
}

/** `am start` with nothing but an app, a link or a page of Settings. Extras could ask the app for anything. */
function startParts(args: string[]): ShellPart[] {
  const given = new Map<string, string>();
  const rest = args.filter((word) => word !== '-W');
  for (let at = 0; at < rest.length; at += 2) {
    const [flag = '', value] = rest.slice(at, at + 2);
    if (!/^-[acdn]$/.test(flag) || value === undefined || given.has(flag)) return ['shell'];
    given.set(flag, value);
  }
  const [action = 'android.intent.action.MAIN', url, component] = ['-a', '-d', '-n'].map((flag) => given.get(flag));
  if (action === 'android.intent.action.VIEW' && url && !component) return [{ type: 'openUrl', url }];
  if (/^android\.settings\.\w*SETTINGS$/.test(action) && !component) return [{ type: 'openSettings', section: action }];
  if (action !== 'android.intent.action.MAIN' || url) return ['shell'];
  if (component) return [{ type: 'launch', app: component.replace(/\/.*/, ''), fresh: false }];
  return given.get('-c') === 'android.intent.category.HOME' ? [{ type: 'home' }] : ['shell'];
}

function commandParts([path, ...args]: Words, depth: number): ShellPart[] {
  const name = path?.replace(/^\/system\/x?bin\//, '');
  if (name === undefined) return [UNSEEN_TEXT, 'shell'];
  if (ALWAYS_READ.has(name)) return ['read'];
  if (name === 'input') return inputParts(args);
  if (name === 'toybox' || (name === 'cmd' && args[0] === 'input')) return commandParts(args, depth);
  if (name === 'sh' && args.length === 2 && args[0] === '-c' && args[1] && depth < 3)
    return partsOf(args[1], depth + 1);

  const known = args.filter((word) => word !== undefined);
  // Spaces inside an argument must not pass for gaps between arguments.
  const form = [name, ...known.map((word) => word.replace(/\s/g, '_') || '_')].join(' ');
  const named = RISK_FORMS.find(([pattern]) => pattern.test(form))?.[1];
  // Behind a wrapper such as `su -c` or `xargs`, typing is still refused in a secret field.
  if (/\binput_?\s?(text|key)/.test(form)) return [UNSEEN_TEXT, 'shell'];
  if (named || known.length < args.length) return [named ?? 'shell'];
  if (READ_FORMS.some((pattern) => pattern.test(form))) return [name === 'uiautomator' ? 'dump' : 'read'];
  if (name === 'am' && known[0] === 'start') return startParts(known.slice(1));
  const [, app] = /^monkey -p ([\w.]+)(?: -c android\.intent\.category\.LAUNCHER)? 1$/.exec(form) ?? [];
  return app ? [{ type: 'launch', app, fresh: false }] : ['shell'];
}

const textOf = (part: ShellPart | undefined) => (typeof part === 'object' ? typedIn(part) : undefined);

/** Keys and texts in a row are one piece of typing, with one draft and one count of what it erases. */
function withTypingJoined(parts: ShellPart[]): ShellPart[] {
  const joined: ShellPart[] = [];
  for (const part of parts) {
    const [before, text] = [textOf(joined.at(-1)), textOf(part)];
    if (before !== undefined && text !== undefined) joined[joined.length - 1] = typing(before + text);
    else joined.push(part);
  }
  return joined;
}

export function partsOf(source: string, depth = 0): ShellPart[] {
  const { commands, opaque } = readShell(source);
  return [
    ...withTypingJoined(commands.flatMap((words) => commandParts(words, depth))),
    ...(opaque ? (['shell'] as const) : []),
  ];
}
