import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, expectState, give, openExample, PAGE_URL, test, turnscope } from "./page";
import { button, expectSaved, meeting, nameFields, openMeeting, pixelsOf, rename, rttm, turns } from "./workspace";

/** One channel of the meeting, as a WAV file of its own. */
function channelOfMeeting(channel: number) {
  const wav = readFileSync(meeting().wav);
  const format = wav.indexOf("fmt ") + 8;
  const [channels, width] = [wav.readUInt16LE(format + 2), wav.readUInt16LE(format + 14) / 8];
  const data = wav.subarray(wav.indexOf("data") + 8);
  const mono = Buffer.alloc(44 + data.length / channels);
  mono.write("RIFF....WAVEfmt ");
  const fields = [16, (width === 4 ? 3 : 1) | (1 << 16), 16_000, 16_000 * width, width | ((8 * width) << 16)];
  for (const [place, field] of fields.entries()) mono.writeUInt32LE(field, 16 + 4 * place);
  mono.write("data", 36);
  mono.writeUInt32LE(mono.length - 8, 4);
  mono.writeUInt32LE(mono.length - 44, 40);
  for (let frame = 0; frame < data.length / channels / width; frame++) {
    const from = (frame * channels + channel) * width;
    data.copy(mono, 44 + frame * width, from, from + width);
  }
  return mono;
}

/** Drags files or folders from the desktop onto the page. */
async function drop(page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 700,
      y: 450,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

test("a dropped recording shows three views, and exports what the command does", async ({ page }, info) => {
  await expect(button(page, "Try the example")).toBeVisible();
  await expectState(page, "empty");
  await drop(page, meeting().wav);
  await expectState(page, "ready");
  await expect(nameFields(page)).toHaveCount(3);
  for (const view of ["Cross-correlogram", "Points in lag space", "Speaker timeline"]) {
    for (const colour of ["speaker-0", "speaker-1", "speaker-2"]) {
      await expect.poll(async () => (await pixelsOf(page, view, colour)).length, view).toBeGreaterThan(10);
    }
  }

  const [fromPage, fromCommand] = [info.outputPath("page.rttm"), info.outputPath("command.rttm")];
  writeFileSync(fromPage, (await rttm(page)).text);
  turnscope("diarize", meeting().wav, "-o", fromCommand);
  const der = (reference) => JSON.parse(turnscope("score", reference, fromPage, "--json")).der;
  expect(der(fromCommand)).toBeLessThan(0.005);
  expect(der(meeting().rttm)).toBeLessThan(0.15);
});

test("a dropped folder of channels is one recording, named after the folder", async ({ page }, info) => {
  await openMeeting(page);
  const whole = await turns(page);
  const folder = info.outputPath("Board meeting");
  mkdirSync(folder);
  for (const channel of [0, 1, 2, 3]) writeFileSync(`${folder}/ch${channel + 9}.wav`, channelOfMeeting(channel));
  writeFileSync(`${folder}/notes.txt`, "bring biscuits");
  await drop(page, folder);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Board meeting");
  await expectState(page, "ready");
  expect(await turns(page)).toEqual(whole);
});

test("the example runs with one click", async ({ page }) => {
  await openExample(page);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Synthetic");
  await expect(nameFields(page)).toHaveCount(4);
});

test("a file that cannot be used gets its reason, and the open work stays", async ({ page }) => {
  await give(page, { name: "photo.wav", content: new Uint8Array(9000).fill(7) });
  await expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText("photo.wav");

  await openMeeting(page);
  await rename(page, 0, "Ada");
  const before = await turns(page);
  await give(page, { name: "one.wav", content: channelOfMeeting(0).subarray(0, 2000) });
  await expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText("under a second");
  expect(await turns(page)).toEqual(before);
  await button(page, "Dismiss").click();
  await expectState(page, "ready");
  await button(page, "Undo").click();
  await expect(nameFields(page).first()).toHaveValue("Speaker 1");
});

test("labels that are dropped while a refusal shows go to the open recording", async ({ page }) => {
  await openMeeting(page);
  await rename(page, 0, "Ada");
  await give(page, { name: "one.wav", content: channelOfMeeting(0).subarray(0, 2000) });
  await expectState(page, "error");
  await give(page, meeting().rttm);
  await expect(page.getByText("is the reference")).toBeVisible();
  await expect(nameFields(page).first()).toHaveValue("Ada");
});

test("separate files keep their work when they are renamed into another order", async ({ page }) => {
  const open = async (names: string[]) => {
    await give(page, ...names.map((name, channel) => ({ name: `${name}.wav`, content: channelOfMeeting(channel) })));
    await expectState(page, "ready");
  };
  await open(["a", "b", "c"]);
  await rename(page, 0, "Ada");
  await expectSaved(page);
  const before = await turns(page);
  await page.reload();
  await open(["z", "m", "n"]);
  expect(await turns(page)).toEqual(before);
  await button(page, "Undo").click();
  await expect(nameFields(page).first()).not.toHaveValue("Ada");
});

test("the lessons' example leaves the open recording open", async ({ page }) => {
  await openMeeting(page);
  await rename(page, 0, "Ada");
  await page.evaluate(() => (location.hash = "#learn/recording"));
  await button(page, "Synthetic example").click();
  await expect(page.getByText(/good frames of Synthetic meeting/)).toBeVisible({ timeout: 60_000 });
  await page.getByRole("link", { name: "Back to your recording" }).click();
  await expect(nameFields(page).first()).toHaveValue("Ada");
});

test("audio is audio whatever its name", async ({ page }) => {
  await give(page, { name: "minutes.txt", content: readFileSync(meeting().wav) });
  await expectState(page, "ready");
  await expect(nameFields(page)).toHaveCount(3);
});

test("cancelling keeps the open work, which can still be edited", async ({ page }) => {
  await openMeeting(page);
  const before = await turns(page);
  // Workers that are started from now on never answer, so the reading is sure to be under way.
  await page.evaluate(() => {
    window.Worker = class extends Worker {
      postMessage() {}
    };
  });
  await give(page, meeting().wav);
  await expectState(page, "working");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expectState(page, "ready");
  expect(await turns(page)).toEqual(before);
  await rename(page, 1, "Grace");
});

test("a crashed worker is reported, and the edits come through", async ({ page }) => {
  await openMeeting(page);
  await rename(page, 0, "Ada");
  const before = await turns(page);
  for (const worker of page.workers()) {
    const crashAtNextAnswer = () => {
      self.answer = self.postMessage;
      self.postMessage = () =>
        void setTimeout(() => {
          throw new RangeError("out of memory");
        });
    };
    await worker.evaluate(crashAtNextAnswer).catch(() => {});
  }
  await page.getByLabel("Number of speakers").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("edits are kept");
  // Workers that were idle have not crashed yet, and would do so in the next reading.
  const spare = () => {
    self.postMessage = self.answer;
  };
  for (const worker of page.workers()) await worker.evaluate(spare).catch(() => {});
  await button(page, "Read the recording again").click();
  await expectState(page, "ready");
  expect(await turns(page)).toEqual(before);
  await rename(page, 1, "Grace");
});

test("the built page is one small file that may send nothing", async ({ page }) => {
  await expect(page.locator("meta[http-equiv=Content-Security-Policy]")).toHaveAttribute(
    "content",
    /^default-src 'none'(?!.*(connect-src|http|\*))/,
  );
  await button(page, "More").click();
  await button(page, "About").click();
  await page.getByText("Third-party notices", { exact: true }).click();
  await expect(page.locator("dialog pre")).toContainText(/rustfft \d.*preact \d/s);
  expect(gzipSync(readFileSync(new URL(PAGE_URL))).length).toBeLessThan(3_000_000);
});
