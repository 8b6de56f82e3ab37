import { isError } from '../../common/errors.ts';
import type { Guide, GuideStage } from '../../common/guide.ts';
import type { Services } from '../../common/services.ts';
import { approvals } from '../../consent/services.ts';
import { settings } from '../../store/settings.ts';
import { parseAddress, WdaClient } from './client.ts';
import { probing, urlSetting } from './kind.ts';
import { isLocked, statusOf } from './queries.ts';

export const WDA_GUIDE = 'wda';

const USUAL_ADDRESS = 'http://127.0.0.1:8100';

async function askAddress(services: Services, stage: GuideStage): Promise<WdaClient> {
  const preferences = services.use(settings);
  const { value: current, origin } = preferences.lookUp(urlSetting);
  // Pressing Connect approves what the field holds, so an address that an agent wrote is not offered.
  let value = services.use(approvals).has(urlSetting.key, current) ? current : USUAL_ADDRESS;
  let problem: string | undefined;
  for (;;) {
    const step = {
      id: 'address',
      title: 'Where is WebDriverAgent?',
      body: 'WebDriverAgent is a free helper app for developers. With it an iPhone works from any computer, and its buttons and fields are read exactly.',
      illustration: 'address' as const,
    };
    const { fields } = await stage.ask({
      ...step,
      instructions: [
        'Install WebDriverAgent on the iPhone with Xcode, and start it.',
        'Over a cable, forward its ports with “iproxy 8100:8100 9100:9100”, and keep the address below.',
        'Over Wi-Fi, enter the address that it prints. Anyone on that network can control the phone while it runs.',
      ],
      problem,
      fields: [{ id: 'url', label: 'Address', value, placeholder: USUAL_ADDRESS }],
      buttons: [{ id: 'connect', label: 'Connect', style: 'primary' }],
    });
    value = fields.url ?? value;
    stage.show({ ...step, id: 'reaching', waitingFor: 'Connecting' });
    try {
      const wda = new WdaClient(parseAddress(value), stage.signal);
      if (origin.startsWith('env:') && wda.address !== parseAddress(current)) {
        problem = `${origin.slice(4)} sets another address. Remove that variable and reopen Phone Harness, or enter the same one.`;
        continue;
      }
      await probing(stage.signal, (signal) => statusOf(wda, signal));
      preferences.set(urlSetting.key, wda.address);
      services.use(approvals).remember(urlSetting.key, preferences.get(urlSetting));
      return wda;
    } catch (error) {
      if (!isError(error) || stage.signal.aborted) throw error;
      const silent = error.name === 'DeviceDisconnectedError';
      problem = silent
        ? 'Nothing answers there. Check that WebDriverAgent is running, and the cable or Wi-Fi.'
        : error.message;
    }
  }
}

export function wdaGuide(services: Services): Guide {
  return {
    id: WDA_GUIDE,
    title: 'iPhone with WebDriverAgent',
    summary: 'For developers, from any computer. Needs a helper app on the phone.',
    async run(stage) {
      const wda = await askAddress(services, stage);
      if (await isLocked(wda, stage.signal)) {
        const step = {
          id: 'unlock',
          title: 'Unlock your iPhone',
          body: 'Agents can use it only while it is unlocked, and never enter your passcode.',
          illustration: 'unlock' as const,
          waitingFor: 'Waiting for you to unlock it',
        };
        await stage.watch(step, async (signal) => !(await isLocked(wda, signal)));
      }
      return { phone: { platform: 'wda' } };
    },
  };
}
