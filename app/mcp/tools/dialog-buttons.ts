import { onScreen, type Placed } from '../../screen/layout.ts';
import { fold } from '../../screen/match.ts';
import { labelOf, type Reading } from '../../screen/model.ts';

/** Android's own ids come first, since they hold in every language. The narrowest grant is preferred. */
const BUTTONS = {
  allow: {
    ids: [
      'permission_allow_one_time_button',
      'permission_allow_foreground_only_button',
      'permission_allow_button',
      'button1',
    ],
    labels: [
      'only this time',
      'allow once',
      'while using the app',
      'allow while using app',
      'allow',
      'ok',
      'accept',
      'agree',
      'yes',
      'continue',
    ],
  },
  deny: {
    ids: ['permission_deny_button', 'permission_deny_and_dont_ask_again_button'],
    labels: [
      "don't allow",
      'deny',
      'ask app not to track',
      'decline',
      'no thanks',
      'no, thanks',
      'not now',
      'no',
      'cancel',
    ],
  },
  dismiss: { ids: [], labels: ['cancel', 'dismiss', 'close', 'not now', 'maybe later', 'later', 'skip', 'got it'] },
};

export function dialogButton(reading: Reading, action: keyof typeof BUTTONS): Placed | undefined {
  const shown = onScreen(reading).filter(({ element }) => element.enabled && labelOf(element));
  const byId = (id: string) => shown.findLast(({ element }) => element.id.endsWith(`:id/${id}`));
  const byLabel = (label: string) => shown.findLast(({ element }) => fold(labelOf(element)).trim() === label);
  const kinds =
    action === 'allow'
      ? [BUTTONS.allow]
      : action === 'deny'
        ? [BUTTONS.deny, BUTTONS.dismiss]
        : [BUTTONS.dismiss, BUTTONS.deny];
  const found = kinds.flatMap(({ ids, labels }) => [...ids.map(byId), ...labels.map(byLabel)]).find(Boolean);
  // An alert's second button is its negative one by convention, whatever it says.
  return found ?? (action === 'allow' ? undefined : byId('button2'));
}
