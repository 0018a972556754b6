import { useMemo, useState } from "preact/hooks";
import { dropImported } from "../state/reference";
import { labels, work } from "../state/work";
import { SpeakerName } from "../ui/controls";
import { clock, count, percent } from "../ui/format";
import { hear, usePages } from "./paging";

/** The turns as a table. */
export function TurnsPanel() {
  const { speakers = [], turns = [] } = labels.value ?? {};
  const [chosen, choose] = useState<number>();
  const only = speakers.find((speaker) => speaker.id === chosen);
  const listed = useMemo(() => (only ? turns.filter((turn) => turn.speaker === only.id) : turns), [turns, only]);
  const { rows, pager, scroller } = usePages(listed);
  return (
    <div class="stack">
      <div class="row">
        <label class="field">
          Turns of
          <select onChange={({ currentTarget }) => choose(speakers[currentTarget.selectedIndex - 1]?.id)}>
            <option selected={!only}>everyone</option>
            {speakers.map((speaker) => (
              <option key={speaker.id} selected={speaker === only}>
                {speaker.name}
              </option>
            ))}
          </select>
        </label>
        {work.value?.isImported && (
          <>
            <span class="muted">These came from a label file.</span>
            <button type="button" onClick={dropImported}>
              Back to the method’s turns
            </button>
          </>
        )}
        {pager}
      </div>
      <div class="long-list" ref={scroller}>
        <table class="turns" aria-rowcount={listed.length + 1}>
          <caption class="visually-hidden">{count(listed.length, "turn")}, in order of time</caption>
          <thead>
            <tr aria-rowindex={1}>
              <th class="number">Start</th>
              <th class="number">End</th>
              <th class="number">Length</th>
              <th>Speaker</th>
              <th class="number">Confidence</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ item: turn, index, isCurrent }) => {
              const speaker = speakers.find(({ id }) => id === turn.speaker);
              const start = clock(turn.start, 2);
              return (
                <tr key={index} aria-rowindex={index + 2} aria-current={isCurrent}>
                  <td class="number">
                    <button type="button" class="time" aria-label={`Play from ${start}`} onClick={() => hear(turn)}>
                      {start}
                    </button>
                  </td>
                  <td class="number">{clock(turn.end, 2)}</td>
                  <td class="number">{(turn.end - turn.start).toFixed(2)} s</td>
                  <td>{speaker && <SpeakerName speaker={speaker} />}</td>
                  <td class="number">{percent(turn.confidence)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
