import { expect, onTestFinished, test } from 'vitest';
import { startCloudHost } from '../cloud/host.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { finishWithApproval, walker } from './set-up-walk.ts';
import { describeApp, eventually, expectAccessible } from './suite.ts';

describeApp('renting a cloud phone from first launch', ['adb'], (open) => {
  test('with a wrong key, too long a time and second thoughts, until it is stopped', async () => {
    const [cloud, adb] = await Promise.all([startCloudService(), startAdbSimulator(null)]);
    onTestFinished(() => Promise.all([cloud.close(), adb.close()]));
    const app = await open({
      host: await startCloudHost(cloud, { ...adb.env, PHONE_HARNESS_ANDROID_READER: 'false' }),
    });
    const { press, problem, fill } = walker(app);
    await press('Welcome to Phone Harness', /^Cloud phone/);
    await fill('API key', 'pck_mistyped');
    await press('Sign in', 'Sign in');
    await problem('did not accept');
    await fill('API key', cloud.key);
    expect(await app.page.getByLabel('API key').getAttribute('type')).toBe('password');
    await press('Sign in', 'Sign in');

    await fill('Minutes', '99');
    await press('Pick a phone', /Erased when it stops/);
    await problem('30 minutes');
    await fill('Minutes', '10');
    await press('Pick a phone', /Erased when it stops/);
    await app.page.getByText('up to $0.50').waitFor();
    await press('This phone is billed', 'Not now');
    await press('Pick a phone', /Erased when it stops/);
    expect(cloud.sessions).toEqual([]);
    await press('This phone is billed', 'Start and pay');
    await eventually(() => cloud.running).toHaveLength(1);
    await finishWithApproval(app, cloud.running[0].phone.device);

    const rented = app.page.getByRole('region', { name: 'Cloud phones' });
    expect(await rented.innerText()).toMatch(/\d+ min left · about \$0\.\d\d so far/);
    await app.button('Stop renting').click();
    await app.heading('This cloud phone has ended');
    expect(cloud.running).toEqual([]);
    await expectAccessible(app.page);
    await app.button('Use my own phone').click();
    await eventually(() => app.page.getByRole('combobox', { name: 'Phone' }).inputValue()).toBe('demo');

    await app.go('settings/cloud');
    await app.button('Sign out').click();
    await app.page.getByText('No saved sign-in').waitFor();
    await app.button('Choose a phone…').click();
    await app.page.getByLabel('API key').waitFor();
  });

  test('gives the owner a new API key and the link to a phone', async () => {
    const cloud = await startCloudService();
    onTestFinished(() => cloud.close());
    const host = await startCloudHost(cloud);
    await host.call('cloud_login', { key: cloud.key });
    const app = await open({ host, route: 'settings/cloud' });
    await host.call('cloud_start', { phone: 'ios', watch: false });
    const clipboard = () => app.page.evaluate(() => navigator.clipboard.readText());

    await app.button('Show the link').click();
    await app.button('Copy the link').click();
    await eventually(clipboard).toBe(cloud.running[0].watch_url);
    await app.button('Make a key…').click();
    await app.page.getByLabel('What it is for').fill('Nightly tests');
    await app.button('Make it').click();
    await app.button('Copy the key').click();
    await eventually(clipboard).toMatch(/^pck_/);
    expect(cloud.seen(/^POST \/me\/keys$/)).toMatchObject([{ body: { label: 'Nightly tests' } }]);
    await expectAccessible(app.page);
  });
});
