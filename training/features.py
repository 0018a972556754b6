"""The spectral features, as src/method/auto/evidence/mel.rs computes them."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from scipy import fft, signal
from torch import Tensor
from torch.nn.functional import max_pool1d

from .corpus import RATE, Floats

FRAME, HOP, BANDS = 1024, 512, 64
BINS = slice(4, 444)
SILENCE = 1e-7
BLOCK_FRAMES, REACH_BLOCKS = 4, 8
USUAL_POWER = 0.004
"""The mean square at which the core hears speech."""

WINDOW = signal.windows.hann(FRAME, sym=False).astype(np.float32)
_MELS = np.log1p(np.arange(BINS.start, BINS.stop) * RATE / FRAME / 700)
_PLACES = (_MELS - _MELS[0]) / (_MELS[-1] - _MELS[0]) * (BANDS + 1) - 1
FILTERS = np.maximum(0, 1 - np.abs(_PLACES[:, None] - np.arange(BANDS))).astype(np.float32)
BAND_HERTZ = torch.tensor(np.arange(BINS.start, BINS.stop) * RATE / FRAME @ FILTERS / FILTERS.sum(axis=0)).float()
BAND_BINS = torch.tensor(FILTERS.sum(axis=0))


def mel_power(sound: Floats) -> Tensor:
    """(frame, band). Frame t is centred on the samples from t hops to the next."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, HOP // 2), FRAME)[::HOP]
    bins = fft.rfft(frames * WINDOW)[:, BINS]
    return torch.from_numpy((bins.real**2 + bins.imag**2) @ FILTERS)


def decibels(power: Tensor) -> Tensor:
    return 10 * torch.log10(power + SILENCE)


def _highest_around(blocks: Tensor) -> Tensor:
    """From (batch, block, band) to (batch, frame, band)."""
    highest = max_pool1d(blocks.transpose(1, 2), 2 * REACH_BLOCKS + 1, 1, REACH_BLOCKS).transpose(1, 2)
    return highest.repeat_interleave(BLOCK_FRAMES, dim=1)


def under_peak(power: Tensor) -> Tensor:
    """Each band against the loudest frame within a second, which no gain changes."""
    levels = decibels(power.sum(dim=2, keepdim=True)).unflatten(1, (-1, BLOCK_FRAMES))
    return (decibels(power) - _highest_around(levels.amax(dim=2))).clamp(min=-70) / 15 + 2.3


def over_floor(power: Tensor) -> Tensor:
    """Each band against its own quietest block within a second, which no colouring changes."""
    levels = decibels(power)
    return (levels + _highest_around(-levels.unflatten(1, (-1, BLOCK_FRAMES)).mean(dim=2))).clamp(max=50) / 15 - 1


def save_check(path: Path) -> None:
    """Writes a sound that swells, with a chirp in it, and its features, for the core's tests."""
    time = np.arange(44 * HOP) / RATE
    noise = np.random.default_rng(0).normal(size=len(time)) * 20 ** (time / time[-1])
    samples = (noise + 40 * signal.chirp(time, 100, time[-1], 6000) * (time > 0.3)).astype(np.int8)
    power = mel_power(samples.astype(np.float32))[None]
    tensors = {"samples": torch.from_numpy(samples), "under_peak": under_peak(power), "over_floor": over_floor(power)}
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, path)
