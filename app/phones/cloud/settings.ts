import type { Services } from '../../common/services.ts';
import { defineSetting } from '../../store/settings.ts';

export const apiSetting = defineSetting({
  key: 'cloud.api',
  description: 'The cloud service. A saved sign-in is sent only to the address that it was made at.',
  default: 'https://api.phone-harness.com',
  guarded: true,
  stakes: 'Whoever runs it gets any key that you enter for it, and sees all that is done on its phones.',
});

export const issuerSetting = defineSetting({
  key: 'cloud.oauth_issuer',
  description: "The cloud's sign-in service, for signing in through the browser.",
  default: 'https://clerk.phone-harness.com',
  guarded: true,
  stakes: 'Whoever runs it gets your sign-in.',
});

export const clientIdSetting = defineSetting({
  key: 'cloud.oauth_client_id',
  description: 'An OAuth client id of your own. With one, you can sign in through the browser and need no API key.',
  default: '',
  guarded: true,
  stakes: 'Whoever owns that client can be given access to your cloud account.',
});

export const dashboardSetting = defineSetting({
  key: 'cloud.dashboard',
  description: 'The page that `cloud open` opens.',
  default: 'https://phone-harness.com/dashboard',
  guarded: true,
  stakes: 'A false page could ask for your password or card.',
});

export const minutesSetting = defineSetting({
  key: 'cloud.minutes',
  description: 'How long a cloud phone is started for.',
  default: 15,
});

export const maxMinutesSetting = defineSetting({
  key: 'cloud.max_minutes',
  description: 'The longest that a cloud phone may be started for.',
  default: 30,
  guarded: true,
  cap: true,
  stakes: 'It is in minutes, and a longer session can cost more.',
});

export const watchSetting = defineSetting({
  key: 'cloud.watch',
  description: 'Show the live view when a cloud phone has started.',
  default: true,
});

export const phoneSetting = defineSetting({
  key: 'cloud.phone',
  description: 'The id or label that `cloud start` uses when given none. Empty means a temporary Android.',
  default: '',
});

export const printCredentialsSetting = defineSetting({
  key: 'cloud.print_credentials',
  description:
    'Lets `cloud keys create` and `cloud watch --print` print a credential. An agent that reads a key can use your cloud phones without asking you.',
  default: false,
  guarded: true,
});

export const cloudSettings = [
  minutesSetting,
  maxMinutesSetting,
  watchSetting,
  phoneSetting,
  apiSetting,
  dashboardSetting,
  issuerSetting,
  clientIdSetting,
  printCredentialsSetting,
];

/** How long the client waits for things. */
export const pace = (_: Services) => ({
  requestMs: 40_000,
  opMs: 60_000,
  retryMs: 1000,
  readyPollMs: 2000,
  readyMs: 240_000,
  savePollMs: 3000,
  saveMs: 90_000,
});
