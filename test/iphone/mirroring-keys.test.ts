import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scrollSteps } from '../../app/phones/mirroring/gestures.ts';
import { chordsOfText, keySteps, parseCombo } from '../../app/phones/mirroring/keys.ts';
import { RECIPES } from '../../app/phones/mirroring/settings.ts';
import { topHit } from '../../app/phones/mirroring/spotlight.ts';
import { play } from '../../native/desktop/player.ts';
import { postByRobot } from '../../native/desktop/robot-input.ts';
import { keyCodes } from '../../native/macos/constants.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const ascii = fc.string({ unit: 'grapheme-ascii', maxLength: 12 });

describe('key combinations', () => {
  test.each([
    ['return', [], 'enter'],
    ['option+left', ['alt'], 'left'],
    ['+', ['shift'], '='],
    ['shift+cmd+z', ['shift', 'cmd'], 'z'],
  ])('%s', (combo, modifiers, key) => expect(parseCombo(combo)).toEqual({ modifiers, key }));

  test.each([
    'cmd+tab',
    'cmd+space',
    'cmd+q',
    'cmd+w',
    'cmd+`',
    'cmd+shift+3',
    'cmd+#',
    'ctrl+cmd+q',
    'cmd+alt+esc',
    'ctrl+up',
    'alt+space',
  ])('%s belongs to the Mac and is refused', (combo) =>
    expect(() => parseCombo(combo)).toThrow(/the Mac could take it/),
  );

  test('any text is a chord with a key code, or a BadArgument', () => {
    const part = fc.oneof(fc.constantFrom('cmd', 'shift', 'alt', 'ctrl', 'a', 'enter', 'constructor', ''), fc.string());
    const check = (parts) => {
      const outcome = (() => {
        try {
          return typeof keyCodes[parseCombo(parts.join('+')).key];
        } catch ({ name }) {
          return name;
        }
      })();
      expect(['number', 'BadArgument']).toContain(outcome);
    };
    fc.assert(fc.property(fc.array(part, { maxLength: 4 }), check), SEEDED);
  });
});

test('wherever typing is cut short, no key stays down and no release carries its own flag', async () => {
  const check = async (text, cutAt) => {
    const [posted, stop] = [[], new AbortController()];
    const platform = { controls: async () => [], post: async (event) => posted.push(event) > cutAt && stop.abort() };
    const steps = keySteps([parseCombo('cmd+shift+z'), ...chordsOfText(text)]).map((step) => ({ ...step, pauseMs: 0 }));
    await play(platform, { delivery: 'background', steps }, 0, stop.signal).catch(() => {});
    const down = new Set();
    for (const { key, down: pressed, held } of posted.slice(1)) {
      pressed ? down.add(key) : down.delete(key);
      expect(held).toEqual([...down].filter((name) => name === 'cmd' || name === 'shift'));
    }
    expect([...down]).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(ascii, fc.nat(30), check), SEEDED);
});

test('every scroll travels exactly as far as asked, begins with movement, ends, and presses nothing', () => {
  const travel = fc.integer({ min: -3000, max: 3000 });
  const check = (recipe, dx, dy, steps) => {
    fc.pre(dx !== 0 || dy !== 0);
    const all = scrollSteps({ x: 0, y: 0, w: 354, h: 780 }, recipe, { x: 9, y: 9 }, { dx, dy, steps, flick: false });
    const moves = all.filter((step) => 'dx' in step && step.phase !== 'may-begin');
    const sum = (axis) => moves.reduce((total, step) => total + step[axis], 0);
    expect([sum('dx'), sum('dy'), Math.hypot(moves[0].dx, moves[0].dy) > 0]).toEqual([dx, dy, true]);
    expect([moves.at(-1).phase ?? 'ended', all.some(({ type }) => type === 'down')]).toEqual(['ended', false]);
  };
  fc.assert(fc.property(fc.constantFrom(...RECIPES), travel, travel, fc.integer({ min: 1, max: 20 }), check), SEEDED);
});

test('a flick glides on after the fingers lift, and the glide is ended too', () => {
  const steps = scrollSteps(
    { x: 0, y: 0, w: 354, h: 780 },
    'trackpad',
    { x: 9, y: 9 },
    { dx: 0, dy: -300, steps: 6, flick: true },
  );
  expect([...new Set(steps.flatMap(({ phase }) => phase ?? []))].join(' ')).toBe(
    'may-begin began changed ended glide-began glide glide-ended',
  );
});

test('a foreground click left of the main display is refused, since robotjs would misplace it', () => {
  expect(() => postByRobot({}, { type: 'down', x: -300, y: 200 })).toThrow(/main display/);
});

test.each([
  ['TikTok', ['Top Hit', 'TikTok', 'Q TikTok — Open'], true],
  ['tiktok', ['TikTok| - Öffnen'], true],
  ['微信', ['微信 — 打开'], true],
  ['Wi-Fi Map', ['Wi-Fi Map', 'Wi-Fi Map – Open'], true],
  ['Ban', ['Bank', 'Bank — Open'], false],
  ['Mum', ['Mum', 'Mum — Call'], false],
  ['Recipes', ['recipes', 'Search Web', 'Search App Store', 'recipes'], false],
  ['Notes', ['Notes'], false],
])('Return opens %s on %j: %s', (name, labels, opens) => expect(topHit(labels, name).opens).toBe(opens));
