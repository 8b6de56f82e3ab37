import { OctagonX, Repeat, ShieldQuestion, TriangleAlert } from 'lucide-react';
import { type FormEvent, type MouseEvent, type RefObject, useEffect, useRef, useState } from 'react';
import { inert } from '../../app/common/inert.ts';
import type { Choice, Prompt } from '../../app/consent/prompts.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { useArrivals, useSecondsUntil, useVisible } from '../design/browser-state.ts';
import { Button, useWork } from '../design/controls.tsx';
import { Notice, RowText, Tile } from '../design/layout.tsx';
import { Modal } from '../design/modal.tsx';
import { AgentName, Foreign } from '../design/text.tsx';
import { complain } from '../design/toast.tsx';
import { Evidence } from './evidence.tsx';
import { PromptBody } from './prompt-body.tsx';
import { useNoStrayKeys, useTypedAt } from './stray-keys.ts';

const INERT_MS = 500;
const SENTENCE_ID = 'prompt-sentence';

/** False for the first half second that the person can see the popup, so that a stray click cannot allow. */
function useArmed(): boolean {
  const visible = useVisible();
  const arrivals = useArrivals();
  const [armed, setArmed] = useState(false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a notification can lie just over Allow, so a click on one starts it again.
  useEffect(() => {
    setArmed(false);
    if (!visible) return;
    const timer = setTimeout(() => setArmed(true), INERT_MS);
    return () => clearTimeout(timer);
  }, [visible, arrivals]);
  return armed;
}

function Countdown({ until }: { until: number }) {
  return (
    <span className="countdown" role="timer">
      {useSecondsUntil(until)} s to answer
    </span>
  );
}

function Lasting({ lines: [stakes = '', ...rest] }: { lines: string[] }) {
  return (
    <>
      <Notice tone="warn" icon={TriangleAlert}>
        {inert(stakes)}
      </Notice>
      <p>{inert(rest.join(' '))}</p>
    </>
  );
}

function Question({ prompt, behind, typedAt }: { prompt: Prompt; behind: number; typedAt: RefObject<number> }) {
  const armed = useArmed();
  useNoStrayKeys(armed, typedAt);
  const [, run] = useWork();
  const [note, setNote] = useState('');
  const deny = useRef<HTMLButtonElement>(null);
  const pressedEarly = useRef(false);

  const answer = (choice: Choice) =>
    run(async () => {
      const counted = await command('consent.answer', { id: prompt.id, choice, note: choice === 'deny' ? note : '' });
      if (!counted && choice !== 'deny') complain('That answer did not count, so nothing was done on the phone.');
    });

  useEffect(() => deny.current?.focus(), []);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      // A key held down must not answer the next question as well.
      if (event.repeat && event.key === 'Enter') event.preventDefault();
      if (event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) void answer('deny');
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });

  const allowing = (choice: Choice) => ({
    disabled: !armed,
    onPointerDown() {
      pressedEarly.current = !armed;
    },
    onClickCapture(event: MouseEvent) {
      const early = event.detail > 0 && pressedEarly.current;
      if (armed && event.isTrusted && !early) void answer(choice);
    },
  });

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    void answer('deny');
  }

  const { agent, phone } = prompt;
  return (
    <form className="prompt" onSubmit={onSubmit}>
      <div className="prompt-head">
        <Tile icon={ShieldQuestion} tone="warn" size={19} />
        <RowText
          title={<>{agent && prompt.kind !== 'practice' ? <AgentName name={agent.name} /> : 'Phone Harness'} asks</>}
          detail={
            <>
              {phone && <Foreign>{`${phone.label} · `}</Foreign>}
              {behind > 0 && `${behind} more waiting · `}
              <Countdown until={prompt.expiresAt} />
            </>
          }
        />
        {agent && prompt.kind !== 'practice' && (
          <Button
            look="danger"
            icon={OctagonX}
            aria-label="Stop every agent"
            title="Stop every agent"
            onPress={() => command('consent.stop', {})}
          >
            Stop
          </Button>
        )}
      </div>
      <PromptBody>
        <h1 id={SENTENCE_ID}>{inert(prompt.sentence)}</h1>
        {prompt.repeat && (
          <Notice tone="warn" icon={Repeat}>
            You allowed the same thing a moment ago. Allowing it does it again.
          </Notice>
        )}
        {prompt.lasting && <Lasting lines={prompt.lasting} />}
        <Evidence prompt={prompt} />
      </PromptBody>
      <div className="prompt-answers">
        {agent && (
          <input
            className="input"
            aria-label="Note to the agent, sent if you deny"
            placeholder="If you deny, tell the agent why (optional)"
            autoComplete="off"
            maxLength={500}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        )}
        <Button ref={deny} type="submit" large aria-describedby={SENTENCE_ID}>
          Deny
        </Button>
        <Button look="primary" large {...allowing('once')}>
          {prompt.lasting ? 'Allow from now on' : 'Allow once'}
        </Button>
        {prompt.grant && (
          <Button look="link" {...allowing('grant')}>
            <Foreign>{prompt.grant}</Foreign>
          </Button>
        )}
      </div>
    </form>
  );
}

/** The first waiting question: the whole of the consent window, or a modal over the page. */
export function ConsentPopup({ modal }: { modal: boolean }) {
  const [first, ...rest] = useTopic('consent.prompts')?.prompts ?? [];
  const typedAt = useTypedAt();
  if (!first) return null;
  const question = <Question key={first.id} prompt={first} behind={rest.length} typedAt={typedAt} />;
  const deny = () => command('consent.answer', { id: first.id, choice: 'deny' }).catch(complain);
  return (
    <>
      <title>Your answer is needed · Phone Harness</title>
      {modal ? (
        <Modal key={first.id} className="prompt-modal" role="alertdialog" labelledBy={SENTENCE_ID} onEscape={deny}>
          {question}
        </Modal>
      ) : (
        <main className="prompt-window">{question}</main>
      )}
    </>
  );
}
