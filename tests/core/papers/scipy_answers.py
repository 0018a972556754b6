"""Prints scipy_answers.json, the answers that dsp.rs compares with."""

import json

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, signal

RATE = 16_000
n = np.arange(1024)
# dsp.rs makes the same signal: a resonance, driven by a sequence that is all but random.
voice = signal.lfilter([1], [1, -1.2, 0.8], (n * n * 7919 + n * 31) % 1009 / 504.5 - 1)


def band_pass(order: int, rejection_db: float, band: list[int]) -> NDArray[np.float64]:
    return signal.cheby2(order // 2, rejection_db, band, "bandpass", fs=RATE, output="sos")


def inverse_filter(frame: NDArray[np.float64]) -> NDArray[np.float64]:
    windowed = frame * signal.get_window("hann", len(frame))
    r = signal.correlate(windowed, windowed)[len(frame) - 1 :][:13]
    return np.r_[1, -linalg.solve_toeplitz(r[:-1], r[1:])]


def whitened(samples: NDArray[np.float64]) -> NDArray[np.float64]:
    emphasised = signal.lfilter([1, -1], 1, samples)
    padded = np.pad(emphasised, (128, 512))
    residual = [
        signal.lfilter(inverse_filter(padded[start : start + 512]), 1, emphasised)[start : start + 256]
        for start in range(0, len(samples), 256)
    ]
    return signal.sosfilt(band_pass(16, 60, [500, 6000]), np.concatenate(residual))


impulse = signal.unit_impulse(48)
answers = {
    "impulse_16_60_500_6000": signal.sosfilt(band_pass(16, 60, [500, 6000]), impulse),
    "impulse_4_25_1000_3000": signal.sosfilt(band_pass(4, 25, [1000, 3000]), impulse),
    "inverse_filter": inverse_filter(voice[:512]),
    "cepstrum": 2 * np.fft.irfft(-np.log(abs(np.fft.rfft(inverse_filter(voice[:512]), 4096))))[1:13],
    "every_16th_whitened": whitened(voice)[::16],
}
print(
    "{\n"
    + ",\n".join(f'  "{name}": {json.dumps(values.round(6).tolist())}' for name, values in answers.items())
    + "\n}"
)
