// Files as other tools leave them: other days, tiers that are no people, and transcripts with names.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, expectState, exported, give, simulate, test } from "./page";

async function openMeeting(page: Page) {
  const meeting = simulate();
  await give(page, meeting.wav);
  await expectState(page, "ready");
  return meeting;
}

test("recordings of different days are asked about, and opened one by one", async ({ page }) => {
  const day = (name: string, options: Record<string, number>) => ({
    name,
    content: readFileSync(simulate(options).wav),
  });
  await give(page, day("monday.wav", { seconds: 40, seed: 2 }), day("tuesday.wav", { seconds: 40, seed: 5 }));
  await page.getByRole("button", { name: "Each is its own recording" }).click();
  await page.getByRole("button", { name: "tuesday.wav" }).click();
  await expect(page).toHaveTitle(/^tuesday ·/);
  await page.getByRole("button", { name: "monday.wav" }).click();
  await expect(page).toHaveTitle(/^monday ·/);
});

test("the user chooses the tiers where one lies over the others", async ({ page }) => {
  await openMeeting(page);
  const rows = ["tier,start,end", "<b>Ida</b>,1,5", "Max,6,10", "Lage,0,12"];
  await give(page, { name: "tiers.csv", content: rows.join("\n") });
  await expect(page.getByRole("button", { name: "Use these tiers" })).toBeDisabled();
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  for (const name of ["<b>Ida</b>", "Max"]) await page.getByRole("checkbox", { name }).check();
  await page.getByRole("button", { name: "Use these tiers" }).click();
  await expect(page.getByText("tiers.csv is the reference: 2 turns of 2 speakers.")).toBeVisible();
  await page.getByRole("button", { name: "Choose tiers" }).click();
  await page.getByRole("checkbox", { name: "Max" }).uncheck();
  await page.getByRole("button", { name: "Use these tiers" }).click();
  await expect(page.getByText("1 turn of 1 speaker.")).toBeVisible();
});

test("a reference of another recording gets a warning, and its own gets none", async ({ page }) => {
  const { rttm } = await openMeeting(page);
  await give(page, { name: "a.rttm", content: "SPEAKER board 2 1 0 9 <NA> <NA> X <NA> <NA>" });
  await expect(page.getByRole("alert")).toContainText('says that it is of "board 2"');
  await give(page, rttm);
  await expect(page.getByText(/is the reference: \d+ turns of \d+ speakers\.$/)).toBeVisible();
});

test("a meeting service's transcript keeps its names and gives them to the lanes, in one step", async ({ page }) => {
  await openMeeting(page);
  const before = (await exported(page, /^Audacity/)).text;
  const named = before.replace(/Speaker (\d)/g, "<i>Guest</i> $1");
  const time = (seconds = "") => new Date(1000 * Number(seconds)).toISOString().slice(11, 23);
  const turns = named
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const cues = turns.map(
    ([start, end, name]) => `${time(start)} --> ${time(end)}\n${name?.replaceAll("<", "&lt;")}: Yes.`,
  );
  await give(page, { name: "zoom.vtt", content: ["WEBVTT", ...cues].join("\n\n") });
  await expect(page.locator(".line").first()).toContainText("<i>Guest</i> 1Yes.");
  await page.getByRole("button", { name: "Name the speakers from it" }).click();
  await expect(page.getByText(/^Named from the transcript/)).toBeVisible();
  expect((await exported(page, /^Audacity/)).text).toBe(named);
  await page.keyboard.press("Control+z");
  expect((await exported(page, /^Audacity/)).text).toBe(before);
});
