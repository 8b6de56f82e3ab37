import jsQR from 'jsqr';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { patience } from '../../app/phones/android/wireless.ts';
import { startStandIn } from '../simulators/adb/stand-in.ts';
import { finishWithApproval, walker } from './set-up-walk.ts';
import { describeApp, eventually, expectAccessible } from './suite.ts';

const WELCOME = 'Welcome to Phone Harness';

describeApp('setting up an Android phone from first launch', ['adb'], (open) => {
  async function firstLaunch(context) {
    const standIn = await startStandIn();
    onTestFinished(() => standIn.close());
    const env = { ...standIn.env, PHONE_HARNESS_PLATFORM: '', PHONE_HARNESS_ANDROID_READER: 'false' };
    const app = await open({ env, context });
    Object.assign(app.host.services.use(patience), { pairingMs: 0, connectMs: 0 });
    await standIn.offerDownload(app.host.services);
    const walk = walker(app);
    async function choose(brand, how) {
      await walk.press('Which phone do you have?', brand);
      await walk.press('Turn on Developer options', 'Done');
      await walk.press('How do you want to connect?', how);
    }
    return { app, standIn, choose, ...walk };
  }

  test('with no adb, a bad download, a silent cable, a missed Allow, a dropped link and a locked phone', async () => {
    const { app, standIn, choose, at, press, problem } = await firstLaunch();
    standIn.stop();
    await expectAccessible(app.page);
    await press(WELCOME, /^Android phone/);
    await press('Get the Android helper', 'Read the terms');
    await eventually(() => app.host.opened).toEqual([expect.stringContaining('/terms')]);
    standIn.downloadFault = 'tampered';
    await press('Get the Android helper', 'Agree and download');
    await problem('not the file that Google');
    standIn.downloadFault = undefined;
    await press('Get the Android helper', 'Agree and download');

    await choose('Samsung Galaxy', /^With a cable/);
    await app.page.getByText('Auto Blocker').waitFor();
    await press('Plug in your phone', 'Nothing happens');
    await at('The phone has not shown up');
    const phone = standIn.newPhone({ authorized: false });
    phone.device.lock();
    await standIn.plugIn(phone);
    await press('Tap Allow on your phone', 'I don’t see the question');
    await at('Bring the question back');
    phone.cut();
    await problem('plug it in again');
    await expectAccessible(app.page);
    await standIn.simulator.unplug(phone);
    await standIn.plugIn(phone);
    await at('Tap Allow on your phone');
    phone.allow();
    await at('Unlock your phone');
    phone.device.unlock();
    await finishWithApproval(app, phone.device);

    await app.go('settings/phones');
    await app.button('Forget…').click();
    await app.button('Forget').click();
    await app.host.owner.topic('android.phones', ({ phones }) => phones.length === 0);
  });

  test('by scanning the QR code off the screen, in dark mode', async () => {
    const { app, standIn, choose, press } = await firstLaunch({ colorScheme: 'dark' });
    await press(WELCOME, /^Android phone/);
    await choose('Google Pixel', /^Over Wi-Fi/);
    const shot = await app.page.getByRole('img', { name: /^QR code/ }).screenshot();
    const { data, info } = await sharp(shot).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const scanned = jsQR(new Uint8ClampedArray(data), info.width, info.height, { inversionAttempts: 'dontInvert' });
    const phone = standIn.newPhone();
    await standIn.scanQr(phone, scanned.data);
    await finishWithApproval(app, phone.device);
  });

  test('by typed code, after slips, with an old adb, on a network that hides phones', async () => {
    const { app, standIn, choose, at, press, problem, fill } = await firstLaunch();
    Object.assign(standIn, { multicast: false, tooOld: true });
    const phone = standIn.newPhone();
    const { code, address } = await standIn.showCode(phone);
    await press(WELCOME, /^Android phone/);
    await choose('Google Pixel', /^Over Wi-Fi/);
    await press('Scan this with your phone', 'Type a code instead');
    await at('Type the code');
    await app.page.keyboard.press('Tab');
    await app.page.keyboard.type('123\n');
    await problem('six digits');
    await expectAccessible(app.page);
    await fill('pairing code', code);
    await press('Type the code', 'Pair');
    await problem('give the IP address');
    await fill('IP address', address);
    await press('Type the code', 'Pair');
    await problem('too old');
    await press('Get the Android helper', 'Agree and download');
    await fill('pairing code', code === '000000' ? '000001' : '000000');
    await press('Type the code', 'Pair');
    await problem('did not accept');
    await fill('pairing code', code);
    await press('Type the code', 'Pair');

    await at('One more number');
    await fill('IP address', address);
    await press('One more number', 'Connect');
    await problem('not the pairing port');
    await fill('IP address', phone.address);
    await press('One more number', 'Connect');
    await finishWithApproval(app, phone.device);
  });
});
