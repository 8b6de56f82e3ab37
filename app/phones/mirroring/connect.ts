import type { Control } from '../../../native/desktop/desktop.ts';
import { isError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import { fold } from '../../screen/match.ts';
import type { Mirror } from './mirror.ts';
import { asksForLogin, missingPermission, type Sight, wordsOf } from './sight.ts';

const POLL_MS = 250;
const LAUNCH_POLLS = 72;
const CONNECT_POLLS = 48;
/** A labelled screen that is still there after this many looks is the app's answer. */
const ANSWER_POLLS = 10;
/** The window is blank for half a second after the press, which reads as ready. */
const READY_POLLS = 4;

/** A button in a language that is not here is left to the person, since it might be Cancel or Quit. */
const CONNECT_WORDS = new Set(
  `connect, reconnect, try again, retry, continue, resume, verbinden, erneut versuchen, fortfahren, fortsetzen,
  se connecter, connecter, réessayer, continuer, reprendre, conectar, reintentar, continuar, reanudar,
  tentar novamente, retomar, connetti, riprova, continua, riprendi, verbind, probeer opnieuw, hervat, anslut,
  försök igen, подключить, повторить, продолжить, bağlan, yeniden dene, 连接, 重试, 再试一次, 继续, 連線, 連接, 再試一次,
  繼續, 接続, 再試行, やり直す, 続ける, 再開, 연결, 다시 시도, 계속, 재개`
    .split(',')
    .map((word) => fold(word).trim()),
);

function connectButton(sight: Sight): Control | undefined {
  if (sight.state !== 'blocked' || asksForLogin(sight) || inProgress(sight)) return undefined;
  const buttons = sight.controls.filter(({ role }) => role === 'button');
  const [only] = buttons;
  if (buttons.length === 1 && only?.label === '') return only;
  return buttons.find(({ label }) => CONNECT_WORDS.has(fold(label).trim()));
}

function inProgress(sight: Sight): boolean {
  if (sight.state !== 'blocked') return true;
  const words = wordsOf(sight);
  return words === '' || /connecting|'background'/i.test(words);
}

async function show(mirror: Mirror, sight: Sight, signal: AbortSignal): Promise<void> {
  if (!sight.window) return;
  await mirror.bringForward(sight.window, null, signal).catch((error) => {
    if (!isError(error, 'PhoneNotReady')) throw error;
  });
}

/** Opens the app if need be, presses Connect at most once, and gives what the window then comes to show. */
export async function connect(mirror: Mirror, showWindow: boolean, signal: AbortSignal): Promise<Sight> {
  const next = async () => {
    await sleep(POLL_MS, signal);
    return mirror.look();
  };
  let sight = await mirror.look();
  const wasReady = sight.state === 'ready';
  if (!sight.window) await mirror.desktop.launch(false);
  for (let polls = 0; !sight.window && polls < LAUNCH_POLLS; polls++) sight = await next();
  if (!sight.window || missingPermission(await mirror.system())) return sight;

  const outOfReach = sight.state === 'blocked' && sight.block !== 'screen-of-its-own';
  if (showWindow || outOfReach) await show(mirror, sight, signal);
  if (wasReady) return sight;

  let [pressed, ready, answered] = [false, 0, 0];
  for (let polls = 0; polls < CONNECT_POLLS && ready < READY_POLLS && answered < ANSWER_POLLS; polls++) {
    if (asksForLogin(sight)) break;
    const button = pressed ? undefined : connectButton(sight);
    if (button && sight.window) {
      await mirror.desktop.pressButton(sight.window, button.label);
      [pressed, answered] = [true, 0];
    }
    sight = await next();
    ready = sight.state === 'ready' ? ready + 1 : 0;
    answered = inProgress(sight) ? 0 : answered + 1;
  }
  return sight;
}

export async function staysReady(mirror: Mirror, signal: AbortSignal): Promise<boolean> {
  for (let polls = 1; polls < READY_POLLS; polls++) {
    await sleep(POLL_MS, signal);
    if ((await mirror.look()).state !== 'ready') return false;
  }
  return true;
}
