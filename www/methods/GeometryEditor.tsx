import { useState } from "preact/hooks";
import { run, work } from "../state/work";
import { NumberField, Segmented } from "../ui/controls";
import { download, pickFile } from "../ui/files";
import type { Geometry, Speaker } from "../wasm/turnscope";
import { inUse } from "./draft";
import type { FormProps } from "./fields";
import { importGeometry } from "./files";
import { ARRAYS, arrayOf, nextSeat, type Spot } from "./geometry";
import { type Item, TablePlan } from "./TablePlan";

const isNamed = ({ id, name }: Speaker) => name !== `Speaker ${id + 1}`;

/** Who sits in each seat: as in the open work while the plan is the one in use, and after that as the plan says. */
function sittersOf({ seats = [], seat_names = [] }: Geometry): (Speaker | undefined)[] {
  const used = inUse.value.name === "lathoud" ? inUse.value.geometry : undefined;
  const isInUse = JSON.stringify([seats, seat_names]) === JSON.stringify([used?.seats, used?.seat_names]);
  const { speakers = [], seats: found = [] } = work.value?.seating ?? {};
  return seats.map((_, index) => {
    const owner = found.find(({ id }) => id === index && used?.seats?.length === seats.length)?.speaker;
    const sitter = speakers.find(({ id }) => id === owner);
    if (isInUse) return sitter;
    if (seat_names[index]) return speakers.find(({ name }) => name === seat_names[index]);
    return sitter && !isNamed(sitter) ? sitter : undefined;
  });
}

/** The plan with the names that it shows, so that each goes where its seat is moved. */
function withNames(plan: Geometry): Geometry {
  const name = (sitter: Speaker | undefined, index: number) =>
    sitter ? (isNamed(sitter) ? sitter.name : "") : (plan.seat_names?.[index] ?? "");
  return { ...plan, seat_names: sittersOf(plan).map(name) };
}

function itemsOf(plan: Geometry): Item[] {
  const [{ mics = [], seats = [], seat_names = [] }, sitters] = [plan, sittersOf(plan)];
  const seat = (at: Spot, index: number): Item => {
    const name = sitters[index]?.name ?? (seat_names[index] || `Seat ${index + 1}`);
    return { list: "seats", index, at, name, speaker: sitters[index]?.id };
  };
  return [
    ...seats.map(seat),
    ...mics.map((at, index): Item => ({ list: "mics", index, at, name: `Microphone ${index + 1}` })),
  ];
}

/** The plan, with exact places, ready-made arrays and files. */
export function GeometryEditor({ values: plan, onChange }: FormProps<Geometry>) {
  const values = withNames(plan);
  const { mics = [], seats = [], seat_names = [] } = values;
  const [closeUp, setCloseUp] = useState(false);
  const [chosen, setChosen] = useState<Pick<Item, "list" | "index">>();
  const items = itemsOf(plan);
  const selected = items.find(({ list, index }) => list === chosen?.list && index === chosen.index);
  const shown = closeUp ? items.filter(({ list }) => list === "mics") : items;
  const move = ({ list, index }: Item, to: Spot) => onChange({ ...values, [list]: values[list]?.with(index, to) });
  const remove = ({ list, index }: Item) => {
    const names = list === "seats" ? seat_names.toSpliced(index, 1) : seat_names;
    onChange({ ...values, [list]: values[list]?.toSpliced(index, 1), seat_names: names });
  };
  const useArray = (menu: HTMLSelectElement) => {
    const place = ARRAYS[menu.value];
    menu.value = "";
    if (place) onChange({ ...values, mics: arrayOf(place, mics.length) });
  };
  const save = () => download(`${run.value?.facts.name}.geometry.json`, JSON.stringify(values), "application/json");
  return (
    <div class="geometry">
      <TablePlan items={shown} {...{ selected }} onSelect={setChosen} onMove={move} />
      <div class="stack">
        <div class="row">
          <Segmented
            label="Scale of the plan"
            options={[
              [false, "Whole table"],
              [true, "Microphones"],
            ]}
            value={closeUp}
            onChange={setCloseUp}
          />
          <button type="button" onClick={() => onChange({ ...values, seats: [...seats, nextSeat(seats.length)] })}>
            Add a seat
          </button>
        </div>
        <select aria-label="Arrange the microphones" onChange={(event) => useArray(event.currentTarget)}>
          <option value="">Arrange the microphones…</option>
          {Object.keys(ARRAYS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {selected ? (
          <fieldset class="row place">
            <legend>
              <bdi>{selected.name}</bdi>, in metres
            </legend>
            {["x", "y", "z"].map((label, axis) => (
              <NumberField
                key={label}
                {...{ label }}
                step={0.01}
                value={selected.at[axis]}
                onChange={(metres) => move(selected, selected.at.with(axis, metres) as Spot)}
              />
            ))}
            <button
              type="button"
              class="quiet"
              disabled={selected.list === "mics" && mics.length < 3}
              onClick={() => remove(selected)}
            >
              Remove
            </button>
          </fieldset>
        ) : (
          <p class="hint">
            Drag each seat to where that person’s mouth was. Microphones are numbered as the channels; remove any
            channel that is not a microphone.
          </p>
        )}
        <div class="row">
          <button type="button" onClick={() => pickFile((file) => importGeometry(file, true))}>
            Open a geometry…
          </button>
          <button type="button" onClick={save}>
            Save the geometry
          </button>
        </div>
      </div>
    </div>
  );
}
