"""Labelled conversations on every kind of microphone, more varied and often worse than real ones."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from scipy import fft, ndimage, signal

from . import noises
from .corpus import RATE, Corpus, Floats, Random, at_speed, gain, log_uniform, unit, white
from .rooms import Places, Room, direction

SECONDS = 48
SAMPLES = SECONDS * RATE
POSES = 4


@dataclass
class Phrase:
    person: int
    at: int
    sound: Floats
    spoken: slice


def conversation(random: Random, corpus: Corpus, people: int) -> list[Phrase]:
    """Turns from a word to a speech, with lulls, interruptions and short replies from the listeners."""
    cast = [(corpus.speaker(random), log_uniform(random, 0.82, 1.12), random.uniform(-5, 5)) for _ in range(people)]
    lively, lull = random.uniform(0.05, 0.9), log_uniform(random, 0.8, 12)
    # Some people hold the floor through their pauses, with breath and rustle.
    rustles = random.random(people) < 0.25
    phrases: list[Phrase] = []

    def say(person: int, start: float, seconds: float) -> None:
        at, end = int(start * RATE), min(int((start + seconds) * RATE), SAMPLES)
        own = (phrase for phrase in phrases if phrase.person == person)
        if any(phrase.at < end + RATE and at < phrase.at + len(phrase.sound) + RATE // 2 for phrase in own):
            return
        speaker, speed, loudness = cast[person]
        loudness += random.normal(0, 2.5) - random.uniform(0, 9) * (seconds < 1)
        first, last = len(phrases), at
        while at < end - RATE // 8:
            sound, spoken = speaker.phrase(random, min((end - at) / RATE, random.uniform(1, 4)))
            # A turn starts with its first clear sound, and not with the breath before it.
            clear = np.flatnonzero(np.abs(sound[spoken.start :]) > 0.6)
            onset = spoken.start + (max(0, int(clear[0]) - 400) if len(clear) else 0)
            spoken = slice(int(min(onset, spoken.stop - 800) / speed), int(spoken.stop / speed))
            phrases.append(Phrase(person, at, at_speed(sound, speed) * gain(loudness), spoken))
            last = at + spoken.stop
            at = last + int(random.uniform(0, 1.2 if rustles[person] else 0.3) * RATE * (random.random() < 0.35))
        if rustles[person] and len(phrases) > first:
            at = phrases[first].at + phrases[first].spoken.start
            sound = noises.coloured(random, white(random, last - at), 3) * gain(loudness - random.uniform(14, 27))
            phrases.append(Phrase(person, at, sound, slice(0, last - at)))

    now = random.uniform(0, 2)
    while now < SECONDS:
        seconds = log_uniform(random, 0.5, 12)
        say(int(random.integers(people)), now, seconds)
        for _ in range(random.binomial(int(seconds) + 1, 0.45 * lively)):
            reply = log_uniform(random, 0.2, random.choice([0.8, 5]))
            say(int(random.integers(people)), now + seconds * random.random(), reply)
        cuts_in = random.random() < lively
        now += seconds + (-random.random() * min(seconds, 6) / 2 if cuts_in else log_uniform(random, 0.1, lull))
    return phrases


def play(channels: Floats, at: int, sound: Floats, response: Floats) -> None:
    heard = signal.fftconvolve(sound[None], response, axes=1)[:, : max(0, SAMPLES - at)]
    channels[:, at : at + heard.shape[1]] += heard


def layout(random: Random, kind: str, people: int) -> tuple[Room, Places]:
    """A room with microphones of one `kind`, and the places of people's mouths."""
    arc = np.pi if kind in ("pair", "head", "line") and random.random() < 0.8 else 2 * np.pi
    angle = arc * (np.arange(people) + random.uniform(0.2, 0.8, people)) / people
    reach = log_uniform(random, 0.7, 2.2) * random.uniform(0.8, 1.25, people)
    mouths = np.stack([reach * np.cos(angle), reach * np.sin(angle), random.uniform(0.2, 0.6, people)], axis=1)
    sides = np.array([[-1.0, 0, 0], [1, 0, 0]])
    if kind == "pair":
        return Room.around(random, sides * log_uniform(random, 0.025, 0.25), sides * random.random() ** 3), mouths
    if kind == "head":
        return Room.around(random, sides * random.uniform(0.09, 0.13), sides * random.uniform(0.6, 1)), mouths
    if kind == "circle":
        spokes = np.linspace(0, 2 * np.pi, random.choice([3, 4, 4, 6, 8]), endpoint=False)
        microphones = log_uniform(random, 0.02, 0.2) * np.stack([np.cos(spokes), np.sin(spokes), 0 * spokes], axis=1)
    elif kind == "line":
        microphones = np.linspace(sides[0], sides[1], 4) * log_uniform(random, 0.04, 0.25)
    elif kind == "table":
        microphones = random.uniform(-0.7, 0.7, (random.integers(2, 6), 3)) * [reach.mean(), 0.6, 0]
    elif kind == "single":
        mouths *= log_uniform(random, 0.05, 0.6) if people == 1 else random.uniform(0.4, 1)
        microphones = np.zeros((1, 3))
    else:
        metres = random.uniform(0.04, 0.12) if kind == "headsets" else random.uniform(0.15, 0.4)
        microphones = mouths * (1 - metres / np.linalg.norm(mouths, axis=1, keepdims=True))
    return Room.around(random, microphones), mouths


def background(random: Random, corpus: Corpus, room: Room) -> Floats:
    """Room tone and hiss and, by chance, a fan, music or weather and distant talk. Speech has a level of one."""

    def from_afar(sound: Floats) -> Floats:
        heard = np.zeros((len(room.microphones), SAMPLES), np.float32)
        play(heard, 0, sound, room.response(direction(random)[0] * random.uniform(1.5, 4) + [0, 0, 0.8]))
        return unit(heard)

    level_db = -random.uniform(5, 28 if random.random() < 0.7 else 50)
    noise = noises.coloured(random, room.diffuse(SAMPLES), 4) * gain(level_db)
    if random.random() < 0.4:
        noise += from_afar(noises.hiss(random, SAMPLES)) * gain(level_db + random.uniform(-10, 0))
    if random.random() < 0.2:
        noise += from_afar(noises.backdrop(random, corpus, SAMPLES)) * gain(-random.uniform(6, 20))
    if random.random() < 0.2:
        voices = int(random.choice([1, 2, 4]))
        crowd = np.sum([from_afar(noises.babble(random, corpus, SAMPLES, voices)) for _ in range(3)], axis=0)
        noise += unit(crowd) * gain(-random.uniform(7, 20) - 12 / voices**2)
    own = np.float32(gain(level_db)) * 10 ** random.uniform(-1.5, -0.3, (len(noise), 1)).astype(np.float32)
    noise += own * white(random, *noise.shape)
    return np.asarray(noise, np.float32)


def recorded(
    random: Random, corpus: Corpus, phrases: list[Phrase], people: list[int], kind: str
) -> tuple[Floats, Room]:
    """What the microphones of one room hear of some `people`, who make noises where they sit."""
    room, mouths = layout(random, kind, len(people))
    channels = np.zeros((len(room.microphones), SAMPLES), np.float32)
    clatter, noisy = np.zeros_like(channels), random.choice([0, 0.5, 2, 4])
    if len(people) > 2 and kind == "circle" and random.random() < 0.15:
        mouths[1] = mouths[0]
    for person, mouth in zip(people, mouths, strict=True):
        lean = min(random.uniform(0, 0.08), np.linalg.norm(room.microphones - mouth, axis=1).min() / 5)
        poses = [room.response(mouth + random.normal(0, lean, 3) * [1, 1, 0.4]) for _ in range(POSES)]
        for phrase in phrases:
            if phrase.person == person:
                play(channels, phrase.at, phrase.sound, poses[random.integers(POSES)])
        for at in random.integers(SAMPLES, size=random.poisson(noisy)):
            sound = noises.event(random, corpus)[:: random.choice([1, 1, -1])]
            play(clatter, int(at), sound * gain(random.uniform(-15, 3)), poses[0])
    # Close microphones have their gains turned down, and so hear less of the room.
    level = np.float32(np.linalg.norm(poses[0]) / np.sqrt(len(channels)))
    return (channels + clatter) / level + background(random, corpus, room), room


def envelope(track: Floats, seconds: float) -> Floats:
    """Its power every 10 ms."""
    power: Floats = ndimage.uniform_filter1d(np.mean(track.reshape(-1, 160) ** 2, axis=1), int(100 * seconds))
    return np.maximum(power, 1e-12)


def processed(random: Random, track: Floats, share: float) -> Floats:
    """Through noise reduction, a gate, automatic gain and a knob, each with a chance of `share`."""
    if random.random() < share:
        bins = signal.stft(track, nperseg=512)[2]
        power = np.abs(bins) ** 2 + 1e-12
        kept = 1 - 6 * np.quantile(power[:, ::8], 0.2, axis=1, keepdims=True).astype(np.float32) / power
        track = signal.istft(bins * np.maximum(kept, gain(-random.uniform(8, 20))))[1][:SAMPLES]
    quick, gains = envelope(track, 0.03), np.ones(SAMPLES // 160)
    if random.random() < share:
        opened = quick > np.quantile(quick, 0.2) * log_uniform(random, 2, 12)
        gains *= ndimage.maximum_filter1d(opened, random.integers(15, 50))
    if random.random() < share:
        slow = envelope(track, log_uniform(random, 0.1, 5))
        gains *= (slow / slow.mean() + log_uniform(random, 0.003, 0.1)) ** -random.uniform(0.2, 0.5)
    if random.random() < share / 2:
        gains[random.integers(len(gains)) :] *= gain(random.uniform(-12, 12))
    smooth: Floats = ndimage.uniform_filter1d(np.repeat(gains.astype(np.float32), 160), 160)
    return track * smooth


def telephone(random: Random, track: Floats) -> Floats:
    hertz = fft.rfftfreq(SAMPLES, 1 / RATE)
    band = (hertz < random.uniform(3400, 4000)) * np.minimum(1, hertz / random.uniform(100, 350)) ** 3
    narrow: Floats = fft.irfft(fft.rfft(track) * band.astype(np.float32))
    return narrow


KINDS = {"pair": 4, "head": 3, "circle": 6, "line": 1.5, "table": 2, "close": 4, "headsets": 2.5, "single": 2.5}


def scene(random: Random, corpus: Corpus) -> tuple[Floats, list[Phrase]]:
    """A room, callers on channels of their own, or both."""
    kind = str(random.choice(list(KINDS), p=np.array(list(KINDS.values())) / sum(KINDS.values())))
    present = int(random.integers(2, 7 if kind in ("circle", "table") else 5))
    callers = int(random.random() < 0.08)
    if random.random() < 0.24:
        kind, present, callers = "single", int(random.choice([1, 1, 1, 1, 2])), int(random.choice([1, 1, 1, 2]))
    elif kind in ("pair", "circle") and random.random() < 0.1:
        present = 1
    phrases = conversation(random, corpus, present + callers)
    channels, room = recorded(random, corpus, phrases, list(range(present)), kind)
    lines = []
    for caller in range(present, present + callers):
        line = processed(random, recorded(random, corpus, phrases, [caller], "single")[0][0], 0.3)
        lines.append(telephone(random, line) if random.random() < 0.4 else line)
        if random.random() < 0.45:
            response = room.response(direction(random)[0] * random.uniform(0.15, 1))
            response *= gain(3 - 30 * random.random() ** 2) * np.sqrt(len(response)) / np.linalg.norm(response)
            distorted = np.tanh(noises.coloured(random, lines[-1], 3) / 8) * 8 * lines[-1].std()
            play(channels, int(random.uniform(0.035, 0.4) * RATE), distorted, response)
    share = (0.35 if kind in ("close", "headsets", "single") else 0.15) * (random.random() < 0.6)
    tracks = [processed(random, track, share) for track in channels]
    if kind == "single" and random.random() < 0.3:
        tracks = [telephone(random, track) for track in tracks]
    return np.stack([track * gain(random.uniform(-4, 4)) for track in tracks + lines]), phrases


def write(random: Random, corpus: Corpus, stem: Path) -> None:
    """Writes a scene as a WAV and an RTTM file."""
    channels, phrases = scene(random, corpus)
    soundfile.write(stem.with_suffix(".wav"), channels.T * (0.8 / np.abs(channels).max()), RATE, "PCM_16")
    rows = [
        f"SPEAKER {stem.name} 1 {(phrase.at + phrase.spoken.start) / RATE:.3f} "
        f"{(phrase.spoken.stop - phrase.spoken.start) / RATE:.3f} <NA> <NA> person{phrase.person} <NA> <NA>\n"
        for phrase in phrases
    ]
    stem.with_suffix(".rttm").write_text("".join(rows))
