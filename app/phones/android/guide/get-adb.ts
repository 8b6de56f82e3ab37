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

const TOO_OLD =
  'The adb on this computer is too old for Wi-Fi. Replacing it briefly interrupts other tools that use it.';

/** A download here is of no use to a server on another computer. */
function releaseFor({ services }: Place): Release | undefined {
  return services.use(adbServer).isLocal ? services.use(adbDownload).release : undefined;
}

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

/** Shows the terms, with one way out. True if the person accepts them. */
async function agrees(
  { services, stage }: Place,
  { release, wayOut, ...step }: Pick<GuideStep, 'id' | 'problem'> & { release: Release | undefined; wayOut: string },
): Promise<boolean> {
  const offer = [
    { id: 'download', label: 'Agree and download', style: 'primary' },
    { id: 'terms', label: 'Read the terms', style: 'link' },
  ] as const;
  for (;;) {
    const { button } = await stage.ask({
      ...STEP,
      ...step,
      body: release
        ? TERMS
        : 'Install your system’s “adb” package, version 30 or later, on the computer with the phone.',
      buttons: [...(release ? offer : []), { id: 'skip', label: wayOut, style: 'link' }],
    });
    if (button !== 'terms') return button === 'download';
    // The address is on the step as well, for a computer with no browser to open.
    services.shell.openExternal(TERMS_URL).catch(() => {});
  }
}

/** Returns once an adb server answers. */
export async function getAdb(place: Place): Promise<void> {
  const { services, stage } = place;
  const server = services.use(adbServer);
  const release = releaseFor(place);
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
    const wayOut = present ? 'Try again' : 'I have installed it myself';
    const agreed = await agrees(place, { id: 'adb-terms', problem, release, wayOut });
    problem = agreed && release ? await download(place, release) : undefined;
  }
}

/** Replaces an adb that is too old to pair. False if the person would rather use a cable. */
export async function renewAdb(place: Place): Promise<boolean> {
  const { services, stage } = place;
  const server = services.use(adbServer);
  const release = releaseFor(place);
  let problem: string | undefined = TOO_OLD;
  while (problem) {
    const agreed = await agrees(place, { id: 'adb-too-old', problem, release, wayOut: 'Use a cable instead' });
    if (!agreed || !release) return false;
    problem = await download(place, release);
  }
  await server.stop(stage.signal);
  await getAdb(place);
  return true;
}
