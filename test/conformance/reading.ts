import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { contactNames } from '../../app/phones/demo/apps/contacts.ts';
import { touch } from '../demo/by-hand.ts';
import { type Capabilities, eventually, type Rig } from './rig.ts';

const unsupported = { name: 'Unsupported' };

export function readingCases(rig: Rig, can: Capabilities): void {
  test('it is ready, and says truly what it supports', async () => {
    const { call, bounds, device } = rig;
    expect(await call('connection_state')).toBe('ready');
    expect(await call('find_window')).toEqual(bounds);
    expect(bounds.w / bounds.h).toBeCloseTo(device.width / device.height, 1);
    const ops = await call('ops');
    expect(ops).toEqual(
      expect.arrayContaining(['screen.capture', 'screen.text', 'input.tap', 'input.text', 'nav.home']),
    );
    const optional = { tree: can.tree, 'nav.back': can.back, raw: can.shell, 'apps.current': can.currentApp };
    for (const [op, has] of Object.entries(optional)) expect([op, await call('supports', { op })]).toEqual([op, has]);
    await expect(call('send', { op: 'no.such.op' })).rejects.toMatchObject(unsupported);
  });

  test('screenshot saves and prints a picture of the screen, whose points map back to it', async () => {
    const { call, device, host } = rig;
    // With no tree, the gate cannot tell what a picture does.
    host.owner.answerAll('once');
    await rig.stage('Shop', 'Headphones');
    const path = await call('screenshot');
    expect(host.printed.at(-1)).toBe(`${path}\n`);
    const thumbnail = (png) => sharp(png).resize(18, 40, { fit: 'fill' }).removeAlpha().raw().toBuffer();
    const [theirs, ours] = await Promise.all(
      [readFileSync(path), await (await device.render(0.5)).png()].map(thumbnail),
    );
    expect(ours.reduce((sum, value, at) => sum + Math.abs(value - theirs[at]), 0) / ours.length).toBeLessThan(12);

    const { width, height } = await sharp(path).metadata();
    expect((await call('screen_info')).img_px).toEqual([width, height]);
    await call('tap_image_point', { x: width * 0.27, y: height * 0.3 });
    await eventually(() => rig.received('tap').at(-1)?.target).toBe('Headphones');
  });

  test('screen and find_text give each label with its centre', async () => {
    const { call, bounds } = rig;
    await rig.stage('Settings', 'Battery');
    expect((await call('screen')).map(({ text }) => text).join('\n')).toMatch(/Display.*Sound.*About phone/s);
    const [box, ...others] = await call('find_text', { query: 'ABOUT PH' });
    expect([box.source, others]).toEqual([can.tree ? 'tree' : 'pixels', []]);
    expect(Math.abs(box.y - rig.where('About phone').y)).toBeLessThan(bounds.h / 80);
    expect(await call('find_text', { query: 'About', exact: true })).toEqual([]);
  });

  if (can.tree) {
    test('ui and find_nodes give the tree, and tap_node acts on it', async () => {
      const { call, device } = rig;
      await rig.stage('Notes', 'Groceries');
      const nodes = await call('ui');
      expect(Object.keys(nodes[0])).toEqual(expect.arrayContaining(['text', 'desc', 'id', 'class', 'clickable', 'w']));
      const [node] = await call('find_nodes', { query: 'new note', clickable_only: true });
      await call('tap_node', { node });
      await eventually(() => device.page).toBe('note');
    });

    test('scroll_collect gives every row once, namesakes included', async () => {
      await rig.stage('Contacts', 'Aaron Adams');
      const { items, stop } = await rig.call('scroll_collect', { max_scrolls: 3 });
      const names = items.filter((item) => contactNames.includes(item));
      expect([stop, names.length > 24]).toEqual(['max-scrolls', true]);
      expect(names).toEqual(contactNames.slice(0, names.length));
    });

    test('a password never reaches the agent', async () => {
      await rig.stage('Account', 'Welcome back', () => {
        touch(rig.device, 'Password');
        rig.device.type('hunter2');
      });
      expect(JSON.stringify([await rig.call('ui'), await rig.call('screen')])).not.toContain('hunter2');
    });
  } else {
    test('ui is unsupported', () => expect(rig.call('ui')).rejects.toMatchObject(unsupported));
  }

  test('a screen with nothing in its tree is read from its pixels', async () => {
    await rig.stage('Sketch', 'Start over');
    expect(await rig.call('tap_text', { query: 'Green' })).toMatchObject({ source: 'pixels' });
    await eventually(() => rig.device.state.sketch.colour).toBe('Green');
  });

  test('a miss names what was seen, and touches nothing', async () => {
    const { call } = rig;
    await rig.stage('Notes', 'Groceries');
    await expect(call('tap_text', { query: 'Recipes' })).rejects.toThrow(
      /no visible text matches 'Recipes'.*Groceries/,
    );
    await expect(call('tap_text', { query: 'Trip', index: 5 })).rejects.toMatchObject({ name: 'IndexOutOfRange' });
    await expect(call('tap', rig.at(1.5, 0.5))).rejects.toMatchObject({ name: 'BadArgument' });
    expect(await call('wait_for_text', { query: 'Recipes', timeout: 0 })).toBeNull();
    expect(rig.received('tap')).toEqual([]);
  });

  test('wait_for_text sees a change that nobody announced, and a caret does not upset wait_stable', async () => {
    const { call, device } = rig;
    await rig.stage('Messages', 'Priya');
    const waiting = call('wait_for_text', { query: 'harbour today', timeout: 60 });
    touch(device, 'Sam', 'Message');
    expect((await waiting).text).toMatch(/Lunch/);
    expect(await call('wait_stable', { timeout: 60 })).toBe(true);
  });

  test('scroll_until finds a row further down', async () => {
    await rig.stage('Contacts', 'Aaron Adams');
    const done = async (boxes) => boxes.find(({ text }) => text.includes('Bella Garcia'));
    const box = await rig.call('scroll_until', { done });
    expect(Math.abs(box.y - rig.where('Bella Garcia').y)).toBeLessThan(rig.bounds.h / 80);
  });

  if (can.currentApp) {
    test('current_app and wait_for_app follow the app in front', async () => {
      rig.device.launch('Notes');
      expect(await rig.call('wait_for_app', { app_id: 'com.example.notes', timeout: 30 })).toBe(true);
      expect(await rig.call('current_app')).toBe('com.example.notes');
      expect(await rig.call('wait_for_app', { app_id: 'com.example.shop', timeout: 0 })).toBe(false);
    });
  }

  if (can.listApps) {
    test("list_apps leaves out the system's apps unless asked", async () => {
      const own = await rig.call('list_apps');
      expect([own.includes('com.example.notes'), own.includes('com.android.settings')]).toEqual([true, false]);
      expect(await rig.call('list_apps', { include_system: true })).toContain('com.android.settings');
    });
  }
}
