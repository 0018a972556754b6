// Remembered voices. They are kept apart from all work, in this browser, and only when the user asks.

import { signal } from "@preact/signals";
import { createStore, get, update } from "idb-keyval";
import { changesDone } from "../state/actions";
import { report, tell } from "../state/status";
import { run, work } from "../state/work";
import { download, textBytes } from "../ui/files";
import { count } from "../ui/format";
import { forgetPerson, joinPeople, listPeople, type Speaker } from "../wasm/turnscope";
import { helper } from "../worker/helper";

const store = createStore("turnscope-people", "people");
const KEY = "people";

/** The text of a people file, as it was last read or written. */
export const people = signal<string>();

/** Reads the store again, which another tab may have changed. One that is blocked holds nobody. */
export async function refreshPeople(): Promise<string | undefined> {
  people.value = await get<string>(KEY, store).catch(() => undefined);
  return people.peek();
}

async function changePeople(change: (old: string | undefined) => string): Promise<void> {
  await update(KEY, change, store).catch((error) => {
    throw error instanceof DOMException ? new Error("The browser does not let this page store voices.") : error;
  });
  await refreshPeople();
}

export async function rememberVoice({ id, name }: Speaker): Promise<void> {
  try {
    await changesDone();
    if (!run.value || !work.value) return;
    const voice = await run.value.session.voiceOf(work.value.text, id);
    await changePeople((old) => joinPeople(old, voice));
    tell(`${name}’s voice is remembered, in this browser only. ⋯ → Remembered voices lists and deletes them.`);
  } catch (error) {
    report(error);
  }
}

export const forgetVoice = (name: string) => changePeople((old) => forgetPerson(old, name));

export function savePeople(): void {
  if (people.value) download("people.json", people.value, "application/json");
}

/** Adds the people in a file, and says whether it held any. If they are `expected`, another file is an error. */
export async function importPeople(file: File, expected = false): Promise<boolean> {
  if (!expected && !/\.json$/i.test(file.name)) return false;
  const more = await helper().readPeople(file.name, await textBytes(file), expected);
  if (more === undefined) return false;
  await changePeople((old) => joinPeople(old, more));
  if (!expected) tell(`This browser now remembers the ${count(listPeople(more).length, "voice")} in ${file.name}.`);
  return true;
}
