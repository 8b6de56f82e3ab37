import './design/base.css';
import './design/controls.css';
import './design/layout.css';
import './shell/shell.css';
import './setup/setup.css';
import './live/live.css';
import './consent/consent.css';
import './activity/activity.css';
import './flows/flows.css';
import { createRoot } from 'react-dom/client';
import { useConnection } from './bridge/transport.ts';
import { ConsentPopup } from './consent/popup.tsx';
import { Toast } from './design/toast.tsx';
import { Attention, TabIcon } from './shell/attention.tsx';
import { MainWindow } from './shell/main-window.tsx';
import { Offline } from './shell/offline.tsx';
import { Popover } from './shell/popover.tsx';

const role = new URLSearchParams(location.search).get('window');

/** Everything is drawn afresh after a lost connection, and so asks the host for its state again. */
function Window() {
  const connection = useConnection();
  if (connection === 'connecting') return null;
  if (connection !== 'open') return <Offline key={connection} refused={connection === 'refused'} />;
  if (role === 'consent') return <ConsentPopup modal={false} />;
  if (role === 'popover') return <Popover />;
  return (
    <>
      <MainWindow />
      {role !== 'main' && <ConsentPopup modal />}
    </>
  );
}

function Tab() {
  return useConnection() === 'open' && !role ? <Attention /> : <TabIcon />;
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <Tab />
    <Window />
    <Toast />
  </>,
);
