import { type ReactNode, useId } from 'react';
import { Switch, useWork } from '../design/controls.tsx';
import { Row, RowText } from '../design/layout.tsx';

interface Described {
  title: string;
  detail?: ReactNode;
}

export function SwitchRow({
  title,
  detail,
  on,
  onChange,
}: Described & { on: boolean; onChange(on: boolean): unknown }) {
  return (
    <Row title={title} detail={detail}>
      <Switch label={title} on={on} onChange={onChange} />
    </Row>
  );
}

interface SelectProps<T> extends Described {
  value: T;
  choices: readonly T[];
  nameOf?(choice: T): string;
  onChange(value: T): unknown;
}

/** A value that was set elsewhere, and is not among the choices, is offered too. */
export function SelectRow<T>({ title, detail, value, choices, nameOf = String, onChange }: SelectProps<T>) {
  const [, run] = useWork();
  const id = useId();
  const all = choices.includes(value) ? choices : [value, ...choices];
  return (
    <div className="row">
      <RowText title={<label htmlFor={id}>{title}</label>} detail={detail} />
      <select
        id={id}
        className="input"
        value={String(value)}
        onChange={({ target }) => run(() => onChange(all[target.selectedIndex] as T))}
      >
        {all.map((choice) => (
          <option key={String(choice)} value={String(choice)}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
    </div>
  );
}
