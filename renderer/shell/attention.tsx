import { Bell } from 'lucide-react';
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { alerts, ENDING_WARNING_MS } from '../../app/common/alerts.ts';
import picture from '../../assets/icons/app.png';
import logo from '../../assets/icons/app.svg';
import { useTopic } from '../bridge/hooks.ts';
import { bringForward, useInFront } from '../design/browser-state.ts';
import { Button } from '../design/controls.tsx';
import { Group, Row } from '../design/layout.tsx';
import marked from './waiting.svg';

/** Undefined in the desktop app, which notifies by itself, and in a browser that has no notifications. */
const permissionNow = () => (window.phoneHarness ? undefined : globalThis.Notification?.permission);
const usePermission = create<NotificationPermission | undefined>(permissionNow);
// The person can also change it in the browser's own settings.
addEventListener('focus', () => usePermission.setState(permissionNow()));

async function askPermission(): Promise<void> {
  usePermission.setState(await Notification.requestPermission());
}

/** Up for as long as this is drawn and the person is elsewhere. It only brings the tab forward, and answers nothing. */
function Alert({ id, words: [title, body] }: { id: string; words: [string, string] }) {
  const wanted = usePermission() === 'granted';
  const inFront = useInFront();
  useEffect(() => {
    if (!wanted || inFront) return;
    try {
      // By its tag, several tabs show one notification between them.
      const notification = new Notification(title, { body, icon: picture, tag: id, requireInteraction: true });
      notification.onclick = bringForward;
      return () => notification.close();
    } catch {
      // A phone's browser has the class but refuses to make one, and that must not take the popup down.
      return;
    }
  }, [wanted, inFront, id, title, body]);
  return null;
}

function EndingAlert({ id, label, endsAt }: { id: string; label: string; endsAt: number }) {
  const [soon, setSoon] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSoon(true), endsAt - ENDING_WARNING_MS - Date.now());
    return () => clearTimeout(timer);
  }, [endsAt]);
  return soon && <Alert id={id} words={alerts.ending(label, 'under 2 min')} />;
}

export function TabIcon({ waiting }: { waiting?: boolean }) {
  return <link rel="icon" href={waiting ? marked : logo} />;
}

/** Does for a browser tab what the tray does for the desktop app: gets the person to look when they are needed. */
export function Attention() {
  const prompt = useTopic('consent.prompts')?.prompts[0];
  const handover = useTopic('consent.handovers')?.handovers[0];
  const rentals = useTopic('cloud.sessions')?.sessions ?? [];
  return (
    <>
      <TabIcon waiting={Boolean(prompt || handover)} />
      {handover && !prompt && <title>Your help is needed · Phone Harness</title>}
      {prompt && <Alert id={prompt.id} words={alerts.prompt()} />}
      {handover && <Alert id={handover.id} words={alerts.handover()} />}
      {rentals.map(
        ({ sid, label, endsAt, ended }) =>
          !ended && endsAt && <EndingAlert key={sid} id={sid} label={label} endsAt={endsAt} />,
      )}
    </>
  );
}

/** In sight on every page, until the person has answered the browser's question. */
export function NotificationOffer() {
  if (usePermission() !== 'default') return null;
  return (
    <div className="offer">
      <p className="label small">Do not miss an agent’s question while you are in another tab.</p>
      <Button icon={Bell} title="Notify me when an agent needs me" onPress={askPermission}>
        <span className="label">Notify me</span>
      </Button>
    </div>
  );
}

const STATES: Record<NotificationPermission, [title: string, detail: string]> = {
  default: [
    'Notifications are off',
    'While you are elsewhere, only this tab’s icon and title show that an agent waits.',
  ],
  granted: ['Notifications are on', 'You get one when an agent needs you and this tab is not in front.'],
  denied: ['Your browser blocks notifications', 'Allow them for this page with the icon beside its address.'],
};

export function NotificationSettings() {
  const permission = usePermission();
  if (!permission) return null;
  const [title, detail] = STATES[permission];
  return (
    <Group title="When you are in another tab">
      <Row title={title} detail={detail}>
        {permission === 'default' && <Button onPress={askPermission}>Turn on</Button>}
      </Row>
    </Group>
  );
}
