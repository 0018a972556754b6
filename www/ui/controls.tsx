// Small controls that every panel shares.

import type { ComponentChildren } from "preact";
import { personColour } from "../canvas/palette";
import type { Speaker } from "../wasm/turnscope";

/** A panel under the time views. */
export interface Tab {
  title: string;
  Panel(): ComponentChildren;
}

/** A speaker's colour and name. */
export function SpeakerName({ speaker }: { speaker: Speaker }) {
  return (
    <span class="speaker-name">
      <span class="swatch" style={{ background: personColour(speaker.id) }} />
      <bdi>{speaker.name}</bdi>
    </span>
  );
}

interface SegmentedProps<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange(value: Value): void;
}

/** A choice among a few options, all in sight. */
export function Segmented<Value>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface NumberFieldProps {
  label: string;
  value: number | undefined;
  unit?: string;
  min?: number;
  max?: number;
  step?: number;
  /** Gets only valid numbers; anything else is put back. */
  onChange(value: number): void;
}

/** A labelled number with its unit. */
export function NumberField({ label, value, unit, min, max, step, onChange }: NumberFieldProps) {
  const commit = (input: HTMLInputElement) => {
    const { rangeOverflow, rangeUnderflow } = input.validity;
    if (Number.isFinite(input.valueAsNumber) && !rangeOverflow && !rangeUnderflow) onChange(input.valueAsNumber);
    else input.value = String(value ?? "");
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input type="number" {...{ value, min, max, step }} onChange={(event) => commit(event.currentTarget)} />
      {unit && <span class="muted">{unit}</span>}
    </label>
  );
}
