// Recording on the spot, from Chromium's fake microphone, which plays a file.

import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../../scripts/chromium.mjs";
import { downloaded, expect, expectState, give, PAGE_URL, simulate, test } from "./page";

async function withMicrophone(use: (page: Page) => Promise<void>) {
  const { wav } = simulate({ microphones: 2, people: 2, seconds: 14 });
  const fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"];
  const args = [...fake, `--use-file-for-fake-audio-capture=${wav}`];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const page = await browser.newPage();
    await page.goto(`${PAGE_URL}#learn/recording`);
    await use(page);
  } finally {
    await browser.close();
  }
}

test("a stereo recording made on the spot shows its two people, and is not lost unsaved", () =>
  withMicrophone(async (page) => {
    await page.getByRole("button", { name: "Record", exact: true }).click();
    await page.getByRole("button", { name: /Stop recording \(0:(1[3-9]|[2-5]\d)\)/ }).click();
    await expectState(page, "ready");
    await expect(page.getByRole("status", { name: "Clusters" })).toHaveText("2");

    await give(page, simulate().wav);
    await expect(page.getByRole("alert")).toContainText("is not saved");
    const save = page.getByRole("button", { name: "Save the recording", exact: true });
    const { name, bytes } = await downloaded(page, () => save.click());
    expect([name, bytes.toString("latin1", 0, 4)]).toEqual(["Recorded here.wav", "RIFF"]);
    expect(bytes.length).toBeGreaterThan(13 * 16_000 * 2 * 2);
  }));

test("a microphone with one channel is named as the cause", () =>
  withMicrophone(async (page) => {
    // With voice processing forced on, Chromium gives one channel, as most built-in microphones do.
    await page.evaluate(() => {
      const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = () => open({ audio: { echoCancellation: true, channelCount: 1 } });
    });
    await page.getByRole("button", { name: "Record", exact: true }).click();
    await expect(page.getByRole("alert")).toContainText("only one channel");
  }));
