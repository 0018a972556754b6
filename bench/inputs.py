"""Makes the benchmark's long files from a short simulated meeting: inputs.py FOLDER, which holds `short-N.wav`."""

import sys
from pathlib import Path

import numpy as np
import scipy.signal
import soundfile

folder = Path(sys.argv[1])


def short(channels: int) -> np.ndarray:
    return soundfile.read(folder / f"short-{channels}.wav", dtype="float32")[0]


def looped(name: str, audio: np.ndarray, hours: int, rate: int = 16_000, subtype: str = "PCM_16") -> None:
    with soundfile.SoundFile(folder / name, "w", rate, audio.shape[1], subtype, format="RF64") as file:
        for _ in range(hours * 3600 * rate // len(audio)):
            file.write(audio)


def recorders(audio: np.ndarray) -> None:
    """Each channel as a phone with its own start, rate and drift. The loop's pieces are shuffled, so none recurs."""
    pieces, random = np.split(audio, 100), np.random.default_rng(1)
    hour = np.concatenate([pieces[index] for index in random.integers(0, 100, 1200)])
    for channel, (late, rate, ppm) in enumerate([(0, 16_000, 0), (7, 48_000, 40), (19, 44_100, -25), (3, 48_000, 65)]):
        fine = scipy.signal.resample_poly(hour[late * 16_000 :, channel], 6, 1)
        with soundfile.SoundFile(folder / f"phone{channel + 1}.wav", "w", rate, 1, "PCM_16") as file:
            step = 96_000 / rate / (1 + ppm * 1e-6)
            for start in range(0, int(len(fine) / step) - 60 * rate, 60 * rate):
                whole, part = np.divmod(np.arange(start, start + 60 * rate) * step, 1)
                file.write((1 - part) * fine[whole.astype(int)] + part * fine[whole.astype(int) + 1])


looped("hour.wav", short(8), 1)
looped("hour-48k.wav", scipy.signal.resample_poly(short(8), 3, 1), 1, 48_000, "PCM_24")
looped("ten-hours.wav", short(8), 10)
looped("32-channels.wav", short(32), 1)
looped("stereo.wav", short(2), 1)
looped("mono.wav", short(4)[:, :1], 1)
recorders(short(4))
