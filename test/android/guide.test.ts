import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { guideRunner } from '../../app/host/guides/runner.ts';
import { remembered } from '../../app/phones/android/remembered.ts';
import { describeWith } from '../support/programs.ts';
import { onStandIn } from './rig.ts';

async function guide(prepare = async (_standIn, _host) => {}) {
  const { standIn, host } = await onStandIn();
  await prepare(standIn, host);
  await host.owner.command('guide.start', { guide: 'android' });
  const at = (id, problem?: RegExp) =>
    host.owner.topic('guide.state', ({ current }) => {
      const step = current?.step;
      if (step?.id === 'failed') return step;
      return step?.id === id && (!problem || problem.test(step.problem ?? '')) && step;
    });
  const press = async (id, button, fields = {}) => {
    const step = await at(id);
    expect(step.buttons.map((it) => it.id)).toContain(button);
    await host.owner.command('guide.answer', { step: id, button, fields });
  };
  const choose = async (how, brand = 'pixel') => {
    await press('brand', brand);
    await press('developer-options', 'next');
    await press('how', how);
  };
  const ready = async () => expect((await at('test')).title).toBe('Pixel 8 is connected');
  return { standIn, host, at, press, choose, ready, known: () => host.services.use(remembered).all() };
}

describeWith(['adb'], 'the Android guide', () => {
  test('follows a cable from unplugged, through Allow and the lock screen, with help at each step', async () => {
    const { standIn, at, press, choose, ready, known } = await guide();
    await choose('usb', 'xiaomi');
    expect((await at('usb')).instructions.join(' ')).toMatch(/Additional settings.*Security settings/);
    await press('usb', 'help');
    expect((await at('usb-help')).instructions[0]).toMatch(/another cable/);
    const phone = standIn.newPhone({ authorized: false });
    phone.device.lock();
    await standIn.plugIn(phone);
    await press('usb-allow', 'help');
    await at('usb-allow-help');
    phone.allow();
    await at('unlock');
    phone.device.unlock();
    await ready();
    expect(known()).toMatchObject([{ name: 'pixel-8', serial: 'SIM0001', primary: false }]);
  });

  test('says what to do about a phone that is plugged in but offline', async () => {
    const { standIn, at, choose } = await guide();
    const phone = standIn.newPhone({ authorized: false });
    await choose('usb');
    await standIn.plugIn(phone);
    await at('usb-allow');
    phone.cut();
    expect((await at('usb-offline')).problem).toMatch(/plug it in again/);
  });

  test('offers a phone that is already connected, and does not mistake it for a new one', async () => {
    const { standIn, at, press, choose, host, known } = await guide(async (standIn, host) => {
      await standIn.plugIn(standIn.newPhone());
      await host.call('ensure_device');
      await host.call('android_use', { name: 'pixel-8' });
    });
    expect((await at('found')).buttons[0]).toMatchObject({ label: 'Pixel 8', detail: 'By cable' });
    await press('found', 'another');
    await choose('usb');
    await standIn.plugIn(standIn.newPhone({ serial: 'R5CT10', model: 'Galaxy S24' }));
    expect((await at('test')).title).toBe('Galaxy S24 is connected');
    expect(known().find(({ primary }) => primary).name).toBe('galaxy-s24');
    expect((await host.call('find_window')).id).toBe('R5CT10');
  });

  test('pairs with the phone that scanned its QR code, and with no other', async () => {
    const { standIn, at, choose, ready, known } = await guide();
    await choose('wifi');
    const { qr } = await at('wifi-qr');
    await standIn.showCode(standIn.newPhone({ serial: 'NEIGHBOUR', model: 'Other' }));
    const looks = () => standIn.requests.filter((request) => request === 'host:mdns:services').length;
    const before = looks();
    await expect.poll(looks, { timeout: 20_000 }).toBeGreaterThan(before + 1);
    await standIn.scanQr(standIn.newPhone(), qr);
    await ready();
    expect(standIn.requests.filter((request) => request.startsWith('host:pair:'))).toHaveLength(1);
    expect(known()).toMatchObject([{ serial: 'SIM0001', primary: true, last_host: '127.0.0.1' }]);
  });

  test('pairs by code, after a short code and a wrong one', async () => {
    const { standIn, at, press, choose, ready } = await guide();
    await choose('wifi');
    await press('wifi-qr', 'switch');
    const { code } = await standIn.showCode(standIn.newPhone());
    await press('wifi-code', 'pair', { code: '123' });
    expect((await at('wifi-code', /six digits/)).fields[0].value).toBe('123');
    await press('wifi-code', 'pair', { code: code === '000000' ? '000001' : '000000' });
    await at('wifi-code', /did not accept/);
    await press('wifi-code', 'pair', { code: ` ${code.slice(0, 3)} ${code.slice(3)}`, address: '' });
    await ready();
  });

  test('takes typed addresses on a network that hides phones', async () => {
    const { standIn, at, press, choose, ready } = await guide();
    standIn.multicast = false;
    const phone = standIn.newPhone();
    const { code, address } = await standIn.showCode(phone);
    await choose('wifi');
    await press('wifi-qr', 'switch');
    await press('wifi-code', 'pair', { code });
    await at('wifi-code', /give the IP address/);
    await press('wifi-code', 'pair', { code, address: '127.0.0.1' });
    await at('wifi-code', /not an address/);
    await press('wifi-code', 'pair', { code, address });
    await press('wifi-address', 'connect', { address });
    await at('wifi-address', /not the pairing port/);
    await press('wifi-address', 'connect', { address: phone.address });
    await ready();
  });

  test('downloads adb only once the terms are accepted, and keeps nothing of a bad download', async () => {
    const { standIn, host, at, press } = await guide(async (standIn, host) => {
      standIn.stop();
      await standIn.offerDownload(host.services);
    });
    const folder = join(host.services.paths.state, 'platform-tools');
    await press('adb-terms', 'terms');
    await expect.poll(() => host.opened).toEqual(['https://developer.android.com/studio/terms']);
    const faults = { 'not-found': /answered 404/, tampered: /not the file that Google/, 'cut-short': /failed \(UND/ };
    for (const [fault, problem] of Object.entries(faults)) {
      standIn.downloadFault = fault;
      await press('adb-terms', 'download');
      await at('adb-terms', problem);
      expect(existsSync(folder)).toBe(false);
    }
    standIn.downloadFault = undefined;
    const progress = [];
    host.services.use(guideRunner).topic.subscribe(({ current }) => progress.push(current?.step.progress));
    await press('adb-terms', 'download');
    expect((await at('brand')).id).toBe('brand');
    expect(progress).toEqual(expect.arrayContaining([0, 1]));
    expect(readdirSync(folder)).toEqual(['adb']);
  });

  test('offers to replace an adb that is too old to pair', async () => {
    const { standIn, press, choose, ready } = await guide((standIn, host) => standIn.offerDownload(host.services));
    standIn.tooOld = true;
    const { code, address } = await standIn.showCode(standIn.newPhone());
    await choose('wifi');
    await press('wifi-qr', 'switch');
    await press('wifi-code', 'pair', { code, address });
    expect(standIn.requests).not.toContain('host:kill');
    await press('adb-too-old', 'download');
    await press('wifi-code', 'pair', { code, address });
    await ready();
  });
});
