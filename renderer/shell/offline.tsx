import { CopyButton } from '../design/controls.tsx';
import { Title, Waiting } from '../design/layout.tsx';
import { Logo } from './brand.tsx';

const OPEN = 'phone-harness open';

/** The page without its host. */
export function Offline({ refused }: { refused: boolean }) {
  return (
    <main className="setup">
      <div className="step">
        <Logo size={64} />
        <div className="step-words">
          <Title>{refused ? 'This link no longer works' : 'Phone Harness is not answering'}</Title>
          <p className="muted">
            {refused
              ? 'Each link opens Phone Harness once, so that nobody else can answer for you. For a new one, run this in a terminal.'
              : 'It may have quit. Until it is back, no agent can get your approval. To start it again, run this in a terminal.'}
          </p>
        </div>
        <div className="card row">
          <pre className="grow">{OPEN}</pre>
          <CopyButton text={OPEN} label="Copy the command" />
        </div>
        {!refused && <Waiting>Trying to reconnect</Waiting>}
      </div>
    </main>
  );
}
