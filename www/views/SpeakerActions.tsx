import { deleteSpeaker } from "../commands/correct";
import { play } from "../playback/player";
import { editSeats } from "../state/actions";
import { turnsOf } from "../state/lanes";
import { speakers, work } from "../state/work";
import { SpeakerName } from "../ui/controls";
import { rememberVoice } from "../voices";
import type { Speaker, SpeakerId } from "../wasm/turnscope";

/** Menu items that merge a speaker into each of the others. */
export function MergeItems({ speaker }: { speaker: SpeakerId }) {
  return speakers.value
    .filter(({ id }) => id !== speaker)
    .map((other) => (
      <button
        key={other.id}
        type="button"
        class="item"
        aria-label={`Merge into ${other.name}`}
        onClick={() => editSeats({ kind: "merge", speaker, into: other.id })}
      >
        <SpeakerName speaker={other} />
      </button>
    ));
}

/** Menu items for all that can be done with one speaker. */
export function SpeakerActions({ speaker }: { speaker: Speaker }) {
  const { id, name } = speaker;
  const isNamed = name !== `Speaker ${id + 1}`;
  const canSplit = work.value?.splittable.includes(id);
  return (
    <>
      <button type="button" class="item" disabled={turnsOf(id).length === 0} onClick={() => play(turnsOf(id))}>
        Play their turns in a row
      </button>
      <button type="button" class="item" disabled={!canSplit} onClick={() => editSeats({ kind: "split", speaker: id })}>
        Split into two speakers
      </button>
      <button type="button" class="item" disabled={!isNamed} onClick={() => rememberVoice(speaker)}>
        Remember this voice {!isNamed && <span class="muted">name them first</span>}
      </button>
      <button type="button" class="item" onClick={() => deleteSpeaker(id)}>
        Delete this speaker
      </button>
      {speakers.value.length > 1 && (
        <>
          <hr />
          <h3>Merge into</h3>
          <MergeItems speaker={id} />
        </>
      )}
    </>
  );
}
