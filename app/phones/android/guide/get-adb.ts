import type { GuideStep } from '../../../common/guide.ts';
import { attachedTo } from '../attached.ts';
import { adbDownload, downloadAdb, type Release, TERMS_URL } from '../download.ts';
import { adbServer, findAdb } from '../program.ts';
import { problemOf, type Walk } from './walk.ts';

type Place = Pick<Walk, 'services' | 'stage'>;

const STEP = { title: 'Get the Android helper', illustration: 'download' } as const;
const TERMS =
  'Phone Harness talks to Android phones through adb, a free tool from Google. Downloading it means that you accept ' +
  `the Android Software Development Kit License Agreement (${TERMS_URL}). It is kept in this app’s own folder.`;

/** Gives what went wrong, if anything. */
async function download(place: Place, release: Release): Promise<string | undefined> {
  const { services, stage } = place;
  let shown = -1;
  const show = (share: number) => {
    const progress = Math.floor(share * 100) / 100;
    if (progress !== shown) stage.show({ ...STEP, id: 'adb-download', body: 'Downloading adb from Google.', progress });
    shown = progress;
  };
  show(0);
  return downloadAdb(services, release, show, stage.signal).then(
    () => undefined,
    (error) => problemOf(error, place),
  );
}

function termsStep(id: string, release: Release | undefined, problem: string | undefined): GuideStep {
  const downloadButtons = [
    { id: 'download', label: 'Agree and download', style: 'primary' },
    { id: 'terms', label: 'Read the terms', style: 'link' },
  ] as const;
  return {
    ...STEP,
    id,
    body: release ? TERMS : 'Google has no adb for this kind of computer. Install your system’s “adb” package.',
    problem,
    buttons: release ? [...downloadButtons] : [],
  };
}

/** Returns once an adb server answers. */
export async function getAdb(place: Place): Promise<void> {
  const { services, stage } = place;
  const server = services.use(adbServer);
  const { release } = services.use(adbDownload);
  let problem: string | undefined;
  for (;;) {
    const present = !server.isLocal || (await server.isRunning(stage.signal)) || (await findAdb(services));
    if (present) {
      stage.show({ ...STEP, id: 'adb-start', title: 'Getting ready', body: 'One moment.', waitingFor: 'Starting adb' });
      const failure = await attachedTo(server, stage.signal).then(
        () => undefined,
        (error) => problemOf(error, place),
      );
      if (failure === undefined) return;
      problem ??= failure;
    }
    const step = termsStep('adb-terms', release, problem);
    step.buttons?.push({ id: 'again', label: present ? 'Try again' : 'I have installed it myself', style: 'link' });
    const { button } = await stage.ask(step);
    if (button === 'terms') await services.shell.openExternal(TERMS_URL);
    problem = button === 'download' && release ? await download(place, release) : undefined;
  }
}

/** Replaces an adb that is too old to pair. False if the person would rather use a cable. */
export async function renewAdb(place: Place): Promise<boolean> {
  const { services, stage } = place;
  const server = services.use(adbServer);
  const release = server.isLocal ? services.use(adbDownload).release : undefined;
  let problem =
    'The adb on this computer is too old for Wi-Fi. Replacing it briefly interrupts other tools that use it.';
  for (;;) {
    const step = termsStep('adb-too-old', release, problem);
    step.buttons?.push({ id: 'usb', label: 'Use a cable instead', style: 'link' });
    const { button } = await stage.ask(step);
    if (button === 'terms') await services.shell.openExternal(TERMS_URL);
    else if (button === 'usb' || !release) return false;
    else {
      const failure = await download(place, release);
      if (failure === undefined) break;
      problem = failure;
    }
  }
  await server.stop(stage.signal);
  await getAdb(place);
  return true;
}
