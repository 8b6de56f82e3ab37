import { ChevronLeft, Circle, CloudOff, Plus, ScanText, Square, SquareDashed, Unplug } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import type { PhoneListing } from '../../app/phones/phone.ts';
import { EntryRow } from '../activity/entry.tsx';
import { useEntries } from '../activity/use-entries.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Badge, Empty, Problem, Title, Waiting } from '../design/layout.tsx';
import { Prose } from '../design/text.tsx';
import { complain } from '../design/toast.tsx';
import { Recording, WatchedRun } from '../flows/flow-status.tsx';
import { isDemo, statusOf } from '../shell/phone-words.ts';
import { goTo, startGuide } from '../shell/route.ts';
import { Agents } from './agents.tsx';
import { shaped } from './geometry.ts';
import { Inspector, InspectPad, useInspection } from './inspector.tsx';
import { Boxes, TapMarker } from './overlays.tsx';
import { OwnerInput } from './owner-input.ts';
import { Rentals } from './rentals.tsx';
import { PhonePicker, useShownPhone } from './shown-phone.tsx';
import { Touchpad } from './touchpad.tsx';
import { useElements } from './use-elements.ts';
import { usePictures } from './use-pictures.ts';

const TIMELINE_LENGTH = 40;

const PHONE_BUTTONS = [
  ['back', 'Back', ChevronLeft],
  ['home', 'Home', Circle],
  ['recents', 'Recent apps', Square],
] as const;

function Timeline({ phone }: { phone: string }) {
  const { entries, problem } = useEntries({ phone, limit: TIMELINE_LENGTH });
  return (
    <>
      <Problem>{problem}</Problem>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="card side-list" aria-label="Steps, newest first" tabIndex={0}>
        {entries?.length === 0 && <p className="side-hint muted">Each step that an agent takes will appear here.</p>}
        <ol>
          {entries?.map((entry) => (
            <EntryRow key={entry.id} entry={entry} brief />
          ))}
        </ol>
      </section>
    </>
  );
}

function Switcher() {
  const { phone, phones } = useShownPhone();
  const status = phone && statusOf(phone);
  return (
    <div className="cluster switcher">
      <PhonePicker />
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {phones.every(isDemo) ? (
        <Button look="link" onPress={() => goTo('setup')}>
          Set up my phone
        </Button>
      ) : (
        <Button look="quiet" icon={Plus} label="Add a phone" onPress={() => goTo('setup')} />
      )}
    </div>
  );
}

function Unseen({ id, problem }: { id: string; problem: string }) {
  if (useTopic('cloud.sessions')?.sessions.some((session) => session.id === id && session.ended)) {
    return (
      <Empty icon={CloudOff} title="This cloud phone has ended">
        Start another, or go back to your own phone.
      </Empty>
    );
  }
  const actions = <Button onPress={() => goTo('health', id.split(':')[0])}>Find out why</Button>;
  return (
    <Empty icon={Unplug} title="The phone cannot be seen" actions={actions}>
      <Prose>{problem}</Prose>
    </Empty>
  );
}

function LiveView({ id, phone }: { id: string; phone?: PhoneListing }) {
  const [inspecting, setInspecting] = useState(false);
  const [treeBoxes, setTreeBoxes] = useState(false);
  const [ocrBoxes, setOcrBoxes] = useState(false);
  const handedOver = useTopic('consent.handovers')?.handovers.some((handover) => handover.phone.id === id);
  useEffect(() => {
    if (handedOver) setInspecting(false);
  }, [handedOver]);
  const { canvas, drawn, shown, problem } = usePictures(id);
  const tree = useElements(id, false, treeBoxes || inspecting, drawn);
  const ocr = useElements(id, true, ocrBoxes, drawn);
  const inspection = useInspection(ocrBoxes && !treeBoxes ? ocr : tree);
  const input = useMemo(() => new OwnerInput((action) => command('live.input', { phone: id, action }), complain), [id]);

  return (
    <>
      <div className="stage">
        <div className="stage-room">
          <div className="handset" hidden={!shown} style={shaped(shown?.shape ?? 1)}>
            <canvas ref={canvas} />
            {treeBoxes && <Boxes {...tree} source="tree" />}
            {ocrBoxes && <Boxes {...ocr} source="pixels" />}
            {shown && <TapMarker phone={id} bounds={shown.bounds} />}
            {shown &&
              (inspecting ? (
                <InspectPad inspection={inspection} />
              ) : (
                <Touchpad bounds={shown.bounds} input={input} keystrokes={phone?.backend === 'iphone-mirroring'} />
              ))}
          </div>
          {!shown && !problem && <Waiting>Looking at the phone</Waiting>}
          {problem && <Unseen id={id} problem={problem} />}
        </div>
        {!inspecting && <Problem>{ocr.problem ?? tree.problem}</Problem>}
        <div className="stage-buttons">
          {PHONE_BUTTONS.filter(([type]) => type !== 'back' || phone?.os !== 'ios').map(([type, label, icon]) => (
            <Button
              key={type}
              look="quiet"
              icon={icon}
              label={label}
              disabled={!shown}
              onPress={() => input.send({ type })}
            />
          ))}
          <span className="divider" />
          <Button
            look="quiet"
            icon={SquareDashed}
            title="Outline what the phone reports in its accessibility tree"
            aria-pressed={treeBoxes}
            onPress={() => setTreeBoxes(!treeBoxes)}
          >
            <span className="label">Controls</span>
          </Button>
          <Button
            look="quiet"
            icon={ScanText}
            title="Outline the text that is read from the picture (OCR)"
            aria-pressed={ocrBoxes}
            onPress={() => setOcrBoxes(!ocrBoxes)}
          >
            <span className="label">Text</span>
          </Button>
        </div>
      </div>
      <div className="side">
        <Agents id={id} phone={phone} />
        <Rentals onStartAnother={() => startGuide('cloud')} />
        <Recording />
        <WatchedRun phone={id} />
        <div className="tabs">
          <button type="button" aria-pressed={!inspecting} onClick={() => setInspecting(false)}>
            Steps
          </button>
          <button type="button" aria-pressed={inspecting} onClick={() => setInspecting(true)}>
            Inspect
          </button>
        </div>
        {inspecting ? <Inspector inspection={inspection} input={input} /> : <Timeline phone={id} />}
      </div>
    </>
  );
}

export function LivePage() {
  const { id, phone } = useShownPhone();
  return (
    <div className="live">
      <div className="unseen">
        <Title>Live view</Title>
      </div>
      {id && <Switcher />}
      {id && <LiveView key={id} id={id} phone={phone} />}
    </div>
  );
}
