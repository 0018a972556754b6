"""Impulse responses: image sources (Allen and Berkley, 1979) and then a diffuse tail, in a low and a high band."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from .corpus import RATE, Floats, Random, log_uniform, unit, white

Places = NDArray[np.float64]

SAMPLES_PER_METRE = RATE / 343
IMAGES = np.array([image for image in itertools.product(range(-3, 4), repeat=3) if np.abs(image).sum() <= 3])
TAPS = np.arange(-12, 13)
FIELD_SAMPLES = 1 << 16


def direction(random: Random, count: int = 1) -> Places:
    angle = random.uniform(0, 2 * np.pi, count)
    return np.stack([np.cos(angle), np.sin(angle), np.zeros(count)], axis=1)


@dataclass
class Room:
    """A box with microphones in it. Places are in metres from the middle of a table."""

    random: Random
    size: Places
    reverberation: float
    microphones: Places
    facing: Places
    """For each microphone, a vector of up to length one: how much it favours one side, as beside a head."""

    @staticmethod
    def around(random: Random, microphones: Places, facing: Places | None = None) -> "Room":
        size = np.array([log_uniform(random, 4.5, 12), log_uniform(random, 4, 8), random.uniform(2.4, 4)])
        reverberation = log_uniform(random, 0.15, 0.8) if random.random() < 0.75 else random.uniform(0.7, 1.5)
        return Room(random, size, reverberation, microphones, 0 * microphones if facing is None else facing)

    @cached_property
    def _field(self) -> Floats:
        """White noise from all directions (Habets and others, 2008), as a loop."""
        count, bands = len(self.microphones), 256
        spacing = np.linalg.norm(self.microphones[:, None] - self.microphones, axis=2)
        cycles = (np.arange(bands) + 0.5) / bands / 2
        coherence = np.sinc(2 * cycles[:, None, None] * spacing * SAMPLES_PER_METRE)
        mixing = np.linalg.cholesky(coherence + 1e-3 * np.eye(count)).astype(np.float32)
        spectrum = (mixing @ white(self.random, bands, count, FIELD_SAMPLES // bands)).view(np.complex64)
        return unit(fft.irfft(spectrum.transpose(1, 0, 2).reshape(count, -1), FIELD_SAMPLES))

    def diffuse(self, length: int) -> Floats:
        """Diffuse white noise at each microphone, which does not repeat in step with itself."""
        piece = FIELD_SAMPLES // 2
        starts = self.random.integers(piece, size=length // piece + 1)
        return np.concatenate([self._field[:, start : start + piece] for start in starts], axis=1)[:, :length]

    def response(self, place: Places, beam: float = 0.3) -> Floats:
        """From `place` to each microphone. The source faces the table, more or less, with a `beam` from 0 to 0.5."""
        random, middle = self.random, self.size * [0.47, 0.52, 0] + [0, 0, 0.8]
        source = np.clip(middle + place, 0.15, self.size - 0.15)
        paths = (IMAGES * self.size + np.where(IMAGES % 2, self.size - source, source))[None] - (
            middle + self.microphones[:, None]
        )
        metres = np.maximum(np.linalg.norm(paths, axis=2), 0.02)
        towards = paths / metres[..., None]
        volume, surface = self.size.prod(), 2 * (self.size * np.roll(self.size, 1)).sum()
        wall = np.exp(-0.0805 * volume / surface / self.reverberation)
        faces = -place * [1, 1, 0] / (np.linalg.norm(place[:2]) + 1e-3) + random.normal(0, 0.5, 3) * [1, 1, 0.2]
        leaving = -(towards * np.where(IMAGES % 2, -1, 1)) @ faces / np.linalg.norm(faces)
        favour = np.linalg.norm(self.facing, axis=1, keepdims=True)
        heard = 1 + 0.45 * (np.einsum("mix,mx->mi", towards, self.facing) - favour)

        length = int(min(0.7 * self.reverberation, 0.9) * RATE) + 1024
        delays = np.minimum(metres * SAMPLES_PER_METRE + len(TAPS), length - len(TAPS))
        offsets = TAPS - (delays % 1)[..., None]
        kernels = np.sinc(offsets) * np.cos(np.pi * offsets / (len(TAPS) + 2)) ** 2
        slots = (delays.astype(int) + length * np.arange(len(delays))[:, None])[..., None] + TAPS
        seconds = np.arange(length, dtype=np.float32) / RATE
        onset = np.clip((seconds - metres.min() / 343 - 0.003) / 0.035, 0, 1).astype(np.float32)
        tail = self.diffuse(length) * onset * np.float32(np.sqrt(4 * np.pi / SAMPLES_PER_METRE / volume))

        size = fft.next_fast_len(length + 64)
        hertz = fft.rfftfreq(size, 1 / RATE).astype(np.float32)
        high = hertz**2 / (hertz**2 + 1400**2)
        spectrum = np.zeros((len(delays), len(hertz)), np.complex64)
        for share, sharpness, decay in [(1 - high, 0.4, 1.1), (high, 1.0, 0.85)]:
            gains = wall ** np.abs(IMAGES).sum(axis=1) / metres * (1 + sharpness * beam * (leaving - 1))
            early = np.bincount(
                slots.ravel(), ((gains * heard**sharpness)[..., None] * kernels).ravel(), len(delays) * length
            )
            late = tail * np.exp(-6.9 * seconds / (decay * self.reverberation)) * (1 - sharpness * beam)
            late *= (1 - 0.45 * favour) ** sharpness
            spectrum += share * fft.rfft(early.reshape(-1, length).astype(np.float32) + late, size)
        response: Floats = fft.irfft(spectrum, size)[:, :length]
        return response


def single_responses(random: Random, count: int) -> list[Floats]:
    """What one microphone hears, from a headset's distance to across a room, each with an energy of one."""
    responses = []
    for _ in range(count):
        metres = log_uniform(random, 0.05, 0.6) if random.random() < 0.4 else random.uniform(0.6, 2.6)
        place = metres * (direction(random)[0] + [0, 0, 0.3])
        response = Room.around(random, np.zeros((1, 3))).response(place, random.uniform(0.1, 0.45))[0]
        responses.append(response / np.linalg.norm(response))
    return responses
