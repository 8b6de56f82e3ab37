import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type FormEvent, useRef } from 'react';
import type { GuideAnswer, GuideStep } from '../../app/common/guide.ts';
import { Button, Field, useWork, valuesOf } from '../design/controls.tsx';
import { Problem, RowText, Tile, Title, Waiting } from '../design/layout.tsx';
import { Foreign, Prose } from '../design/text.tsx';
import { Picture, QrCode } from './illustration.tsx';

export function Choice(props: { icon?: LucideIcon; label: string; detail?: string; onPress(): unknown }) {
  const [, run] = useWork();
  return (
    <button type="button" className="row choice" onClick={() => run(props.onPress)}>
      {props.icon && <Tile icon={props.icon} tone="accent" />}
      <RowText title={<Foreign>{props.label}</Foreign>} detail={props.detail && <Prose>{props.detail}</Prose>} />
      <ChevronRight size={16} />
    </button>
  );
}

/** Any screen of any guide. Give it the step's id as its key, so that each step starts afresh. */
export function Step({ step, onAnswer }: { step: GuideStep; onAnswer(answer: GuideAnswer): unknown }) {
  const form = useRef<HTMLFormElement>(null);
  const [, run] = useWork();
  const answer = (button: string) =>
    run(() => onAnswer({ button, fields: form.current ? valuesOf(form.current) : {} }));
  const styled = (style?: string) => step.buttons?.filter((button) => button.style === style) ?? [];
  const [primary] = styled('primary');

  const picture = step.qr ? <QrCode text={step.qr} /> : step.illustration && <Picture name={step.illustration} />;

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (primary) void answer(primary.id);
  }

  return (
    <div className={picture ? 'spread illustrated' : 'spread'}>
      {picture}
      <form ref={form} className="step" onSubmit={onSubmit}>
        <div className="step-words">
          <Title>
            <Prose>{step.title}</Prose>
          </Title>
          <p className="muted">
            <Prose>{step.body}</Prose>
          </p>
        </div>
        <Problem>{step.problem}</Problem>
        {step.instructions && (
          <ol className="card instructions">
            {step.instructions.map((instruction) => (
              <li key={instruction}>
                <span>
                  <Prose>{instruction}</Prose>
                </span>
              </li>
            ))}
          </ol>
        )}
        {step.fields?.map((field) => (
          <Field
            key={field.id}
            name={field.id}
            label={field.label}
            placeholder={field.placeholder}
            defaultValue={field.value}
            type={field.kind === 'secret' ? 'password' : 'text'}
            inputMode={field.kind === 'digits' ? 'numeric' : undefined}
          />
        ))}
        {styled('choice').length > 0 && (
          <div className="card">
            {styled('choice').map((choice) => (
              <Choice key={choice.id} {...choice} onPress={() => answer(choice.id)} />
            ))}
          </div>
        )}
        {step.progress !== undefined && <progress aria-label="Progress" value={step.progress} />}
        {step.waitingFor && <Waiting>{step.waitingFor}</Waiting>}
        <div className="cluster">
          {primary && (
            <Button type="submit" look="primary" large title={primary.detail}>
              {primary.label}
            </Button>
          )}
          {styled().map((button) => (
            <Button key={button.id} large title={button.detail} onPress={() => answer(button.id)}>
              {button.label}
            </Button>
          ))}
        </div>
        <div className="cluster">
          {styled('link').map((link) => (
            <Button key={link.id} look="link" title={link.detail} onPress={() => answer(link.id)}>
              {link.label}
            </Button>
          ))}
        </div>
      </form>
    </div>
  );
}
