import "./dialogs.css";
import notices from "virtual:notices";
import { signal } from "@preact/signals";
import { version } from "../../package.json";
import { BINDINGS } from "../commands/keys";
import { Dialog } from "../ui/Dialog";
import { RememberedVoices } from "../voices";
import { SavedWork } from "./SavedWork";

function Keys() {
  return (
    <div class="key-list">
      {Object.entries(BINDINGS).map(([group, bindings]) => (
        <section key={group}>
          <h3>{group}</h3>
          <dl>
            {bindings.map(({ keys, shown = keys, does }) => (
              <div key={does}>
                <dt>{does}</dt>
                <dd>
                  {shown.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}

function About() {
  return (
    <div class="stack">
      <p>
        turnscope {version} finds who spoke when from the time and level differences between microphones. It runs in
        your browser and sends nothing anywhere. It is free software under the MIT licence.
      </p>
      <p>
        Its ideas come from Daniel Ellis and Jerry Liu,{" "}
        <cite>Speaker turn segmentation based on between-channel differences</cite> (2004), and Guillaume Lathoud and
        Iain McCowan, <cite>Location based speaker segmentation</cite> (2003).
      </p>
      <p>
        The synthetic speech was made with Piper's voices ljspeech, john and cori, which Bryce Beattie trained on
        LibriVox recordings and placed in the public domain. The first six speaker colours are Masataka Okabe and Kei
        Ito's. The small network that decodes turns learnt from those voices and from LibriSpeech, by Vassil Panayotov
        and others (CC BY 4.0).
      </p>
      <details>
        <summary>Third-party notices</summary>
        <pre>{notices}</pre>
      </details>
    </div>
  );
}

export const DIALOGS = {
  "Saved work": SavedWork,
  "Remembered voices": RememberedVoices,
  "Keyboard shortcuts": Keys,
  About,
};

export const openDialog = signal<keyof typeof DIALOGS>();

export function OpenDialog() {
  if (!openDialog.value) return null;
  const Content = DIALOGS[openDialog.value];
  return (
    <Dialog title={openDialog.value} onClose={() => (openDialog.value = undefined)}>
      <Content />
    </Dialog>
  );
}
