// The export menu's items for turns, the transcript and the lag tracks.

import { changesDone } from "../state/actions";
import { attachment } from "../state/attachments";
import { tell } from "../state/status";
import { labels, run } from "../state/work";
import { download } from "../ui/files";
import { extensionOf, type Format, type TranscriptFile } from "../wasm/turnscope";
import { helper } from "../worker/helper";
import { ClockChoice, clockOf } from "./ClockChoice";
import { transcript } from "./transcript";

const TITLES: Record<Format, string> = {
  rttm: "RTTM",
  textgrid: "Praat TextGrid",
  eaf: "ELAN",
  audacity: "Audacity labels",
  vtt: "WebVTT",
  srt: "SubRip",
  csv: "CSV",
  json: "JSON",
};

const TURN_FORMATS: Format[] = ["rttm", "textgrid", "eaf", "audacity", "vtt", "csv", "json"];
const TRANSCRIPT_FORMATS: Format[] = ["srt", "vtt", "json", "textgrid", "eaf", "csv"];

/** The file whose clock the turns and the lag tracks are saved by. */
const clockFile = attachment("clockFile");

/** Saves the turns or, if one is given, a transcript with their speakers. */
async function save(format: Format, words?: TranscriptFile): Promise<void> {
  await changesDone();
  if (!labels.value) return;
  const file = clockOf(words ? words.clockFile : clockFile.value);
  const { stem, text } = await helper().exportLabels(labels.value, format, file, words?.text);
  download(`${stem}${words ? ".transcript" : ""}.${extensionOf(format)}`, text);
}

/** Saves the turns as RTTM. */
export function downloadRttm(): Promise<void> {
  return save("rttm");
}

/** Asks for one block at a time, so that edits go on meanwhile. */
async function downloadLags(): Promise<void> {
  await changesDone();
  if (!run.value) return;
  const { session, facts } = run.value;
  tell("Measuring the lag tracks…");
  const blocks: string[] = [];
  const file = clockOf(clockFile.value);
  const next = () => session.lagTracks(blocks.length, file);
  for (let block = await next(); block; block = await next()) blocks.push(block);
  download(`${facts.name}.lags.csv`, new Blob(blocks));
  tell("The lag tracks are saved.");
}

function Item({ title, format, words }: { title?: string; format: Format; words?: TranscriptFile }) {
  return (
    <button type="button" class="item" onClick={() => save(format, words)}>
      {title ?? TITLES[format]} <span class="muted">.{extensionOf(format)}</span>
    </button>
  );
}

/** Items for the export menu. */
export function LabelExports() {
  const words = transcript.value;
  return (
    <>
      <ClockChoice file={clockFile.value} onChange={(file) => (clockFile.value = file)} />
      <h3>Turns</h3>
      {TURN_FORMATS.map((format) => (
        <Item key={format} format={format} />
      ))}
      <hr />
      {words && <Item title="Transcript with speakers" format={words.format} words={words} />}
      <button type="button" class="item" onClick={downloadLags}>
        Lag tracks <span class="muted">.csv</span>
      </button>
    </>
  );
}

/** Menu items that save the transcript with its speakers in each format. */
export function TranscriptExports() {
  return TRANSCRIPT_FORMATS.map((format) => <Item key={format} format={format} words={transcript.value} />);
}
