import { useEffect, useState } from "preact/hooks";
import { pickFile } from "../ui/files";
import { clock, count } from "../ui/format";
import { listPeople, type Remembered } from "../wasm/turnscope";
import { forgetVoice, importPeople, people, refreshPeople, savePeople } from "./people";

function Entry({ person, forget }: { person: Remembered; forget(): void }) {
  const [asking, setAsking] = useState(false);
  return (
    <li>
      <span class="saved-name">
        <bdi>{person.name}</bdi>
        <span class="hint">
          {person.isRecognisable
            ? `${clock(person.seconds)} of speech · ${count(person.recordings, "recording")}`
            : "From another release of turnscope. Remember this voice again to have it known."}
        </span>
      </span>
      {asking && (
        <button type="button" class="danger" onClick={forget}>
          Delete for good
        </button>
      )}
      <button type="button" class="quiet" onClick={() => setAsking(!asking)}>
        {asking ? "Keep" : "Delete"}
      </button>
    </li>
  );
}

/** The people, or why they cannot be read. */
function listed(): Remembered[] | string {
  try {
    return listPeople(people.value);
  } catch (error) {
    return (error as Error).message;
  }
}

/** All the voices that this browser remembers. */
export function RememberedVoices() {
  const [problem, setProblem] = useState<string>();
  useEffect(() => void refreshPeople(), []);
  // The page's own notices lie behind a dialog.
  const attempt = (job: Promise<unknown>) =>
    job.then(
      () => setProblem(undefined),
      (error: Error) => setProblem(error.message),
    );
  const list = listed();
  if (typeof list === "string") return <p role="alert">{list}</p>;
  return (
    <div class="stack">
      <p>
        Name a speaker and choose <b>Remember this voice</b> in their lane’s menu, and later recordings offer that name.
        Voices stay in this browser, and are in no project or export. A voice identifies a person, so ask them first.
      </p>
      {list.length === 0 ? (
        <p class="hint">No voices are remembered.</p>
      ) : (
        <ul class="saved-list">
          {list.map((person) => (
            <Entry key={person.name} person={person} forget={() => attempt(forgetVoice(person.name))} />
          ))}
        </ul>
      )}
      {problem && (
        <p class="danger" role="alert">
          {problem}
        </p>
      )}
      <div class="row">
        <button type="button" disabled={list.length === 0} onClick={savePeople}>
          Save as a file
        </button>
        <button type="button" onClick={() => pickFile((file) => attempt(importPeople(file, true)))}>
          Add from a file…
        </button>
      </div>
    </div>
  );
}
