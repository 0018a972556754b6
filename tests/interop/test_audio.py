"""Files that ffmpeg, SoX and libsndfile write give the samples that those read, and the turns of the clean WAV."""

import json
import subprocess

import numpy as np
import pytest
import soundfile

LOSSLESS = {
    "s24.wav": "-c:a pcm_s24le",
    "s32.wav": "-c:a pcm_s32le",
    "f32.wav": "-c:a pcm_f32le",
    "f64.wav": "-c:a pcm_f64le",
    "rf64.wav": "-rf64 always",
    "s24.w64": "-c:a pcm_s24le",
    "plain.flac": "",
    "flac.oga": "-c:a flac",
    "plain.aiff": "",
    "f32.aiff": "-c:a pcm_f32be",
    "s24.caf": "-c:a pcm_s24be",
    "alac.caf": "-c:a alac",
    "alac.m4a": "-c:a alac",
    "s24.mov": "-c:a pcm_s24le",
    "f32.mka": "-c:a pcm_f32le",
    "streams.mov": "-filter_complex channelsplit=4.0[a][b][c][d] -map [a] -map [b] -map [c] -map [d] -c:a pcm_s16be",
}
LOSSY = {
    "8k.wav": "-ar 8000",
    "44k.wav": "-ar 44100",
    "384k.wav": "-ar 384000",
    "alaw.wav": "-c:a pcm_alaw",
    "vorbis.ogg": "-q:a 6",
    "opus.webm": "-b:a 256k -mapping_family 255",
    "aac.m4a": "-ar 48000 -b:a 384k -aac_coder fast",
}


def ffmpeg(*words):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, words)], capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def clean(simulate):
    """Four channels in 16 bits, which every lossless format holds exactly."""
    made = simulate("meeting", "--microphones", 4, "--people", 3, "--seconds", 30)
    samples, rate = soundfile.read(made)
    soundfile.write(made, 0.5 * samples / abs(samples).max(), rate, "PCM_16")
    return made


@pytest.fixture
def samples_of(turnscope, tmp_path):
    def read(path):
        turnscope("align", path, "-o", tmp_path / "read.wav")
        return soundfile.read(tmp_path / "read.wav", dtype="float32")[0]

    return read


def convert(clean, name, options):
    path = clean.parent / name.replace(".", "-") / f"meeting.{name.split('.')[-1]}"
    path.parent.mkdir(exist_ok=True)
    ffmpeg("-i", clean, *options.split(), path)
    return path


def test_lossless_forms_give_the_same_samples_and_turns(clean, samples_of, turnscope):
    samples, turns = soundfile.read(clean, dtype="float32")[0], turnscope("diarize", clean).stdout
    assert turns
    for name, options in LOSSLESS.items():
        path = convert(clean, name, options)
        assert np.array_equal(samples_of(path), samples), name
        assert turnscope("diarize", path).stdout == turns, name


def test_other_rates_and_lossy_forms_come_within_three_points(clean, turnscope, tmp_path):
    def der(path):
        turnscope("diarize", path, "-o", tmp_path / "answer.rttm")
        return json.loads(turnscope("score", clean.with_suffix(".rttm"), tmp_path / "answer.rttm", "--json").stdout)[
            "der"
        ]

    usual = der(clean)
    for name, options in LOSSY.items():
        assert der(convert(clean, name, options)) < usual + 0.03, name


@pytest.mark.parametrize("container", ["WAV", "WAVEX", "RF64", "W64", "AIFF", "CAF", "NIST", "FLAC"])
def test_samples_equal_libsndfiles(container, samples_of, tmp_path):
    noise, path = np.random.default_rng(1).uniform(-0.9, 0.9, (16001, 3)), tmp_path / "noise"
    subtypes = ["PCM_S8", "PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW"]
    kinds = [(subtype, order) for subtype in subtypes for order in ["FILE", "LITTLE", "BIG"]]
    for subtype, order in filter(lambda kind: soundfile.check_format(container, *kind), kinds):
        soundfile.write(path, noise, 16000, subtype, order, container)
        assert np.array_equal(samples_of(path), soundfile.read(path, dtype="float32")[0]), (subtype, order)


@pytest.mark.parametrize("channels", range(2, 9))
@pytest.mark.parametrize("name", ["vorbis.ogg", "plain.opus", "aac.m4a"])
def test_channels_come_in_the_order_of_the_wav(name, channels, samples_of, tmp_path):
    # Low tones, as one channel of a surround file holds nothing else. Each has its own second.
    tone = 0.3 * np.sin(2 * np.pi * 80 * np.arange(16000) / 16000)
    soundfile.write(tmp_path / "tones.wav", np.kron(np.eye(channels), tone).T, 16000)
    layout = ["stereo", "3.0", "quad", "5.0", "5.1", "6.1", "7.1"][channels - 2]
    labelled = f"channelmap={'|'.join(map(str, range(channels)))}:{layout}"
    # Without the family, ffmpeg's Opus encoder puts 5 and 7 channels in the wrong order itself.
    family = ["-mapping_family", 1] if name == "plain.opus" else []
    ffmpeg("-i", tmp_path / "tones.wav", "-af", labelled, "-ar", 48000, *family, tmp_path / name)
    seconds = samples_of(tmp_path / name)[: 16000 * channels].reshape(channels, 16000, channels)
    assert list(seconds.std(axis=1).argmax(axis=0)) == list(range(channels))


@pytest.mark.parametrize("container", ["wav", "w64", "aiff", "caf", "flac"])
def test_piped_files_are_read_whole(container, clean, samples_of, tmp_path):
    (tmp_path / "piped").write_bytes(ffmpeg("-i", clean, "-f", container, "-"))
    assert np.array_equal(samples_of(tmp_path / "piped"), soundfile.read(clean, dtype="float32")[0])


@pytest.mark.parametrize("options", ["-t sph", "-t wav -B", "-t aifc -b 24", "-t wavpcm -b 24"])
def test_soxs_files_are_read(options, clean, samples_of, tmp_path):
    subprocess.run(["sox", clean, *options.split(), tmp_path / "sox"], check=True)
    assert np.array_equal(samples_of(tmp_path / "sox"), soundfile.read(clean, dtype="float32")[0])


def test_the_sound_of_a_video_is_found(clean, samples_of, tmp_path):
    for name in ["video.mov", "video.mkv"]:
        picture = ["-f", "lavfi", "-i", "testsrc=s=64x48:r=5:d=30"]
        ffmpeg(*picture, "-i", clean, "-c:v", "mpeg4", "-c:a", "pcm_s16le", "-timecode", "01:00:00:00", tmp_path / name)
        assert np.array_equal(samples_of(tmp_path / name), soundfile.read(clean, dtype="float32")[0]), name


def test_the_line_that_converts_a_codec_we_lack_keeps_the_channels(clean, programs, samples_of, tmp_path):
    ffmpeg("-i", clean, tmp_path / "Ada's take.wv")
    refusal = subprocess.run(
        [programs["turnscope"], "diarize", "Ada's take.wv"], cwd=tmp_path, capture_output=True, text=True
    )
    assert refusal.returncode == 1
    subprocess.run(refusal.stderr[refusal.stderr.index("ffmpeg -i") :], shell=True, cwd=tmp_path, check=True)
    assert np.array_equal(samples_of(tmp_path / "converted.mka"), soundfile.read(clean, dtype="float32")[0])


@pytest.mark.parametrize("name", ["trimmed.m4a", "trimmed.mov"])
def test_a_file_that_was_trimmed_without_encoding_plays_as_in_ffmpeg(name, clean, samples_of, tmp_path):
    ffmpeg("-i", clean, "-ac", 2, "-aac_pns", 0, tmp_path / "whole.m4a")
    ffmpeg("-ss", 7.3, "-i", tmp_path / "whole.m4a", "-c", "copy", tmp_path / name)
    theirs = np.frombuffer(ffmpeg("-i", tmp_path / name, "-f", "f32le", "-"), "<f4").reshape(-1, 2)
    ours = samples_of(tmp_path / name)
    assert abs(len(ours) - 22.7 * 16000) < 1024
    assert np.allclose(ours[2048:300000], theirs[2048:300000], atol=1e-4)


@pytest.mark.parametrize(
    "flags", ["omit_tfhd_offset", "default_base_moof", "separate_moof", "omit_tfhd_offset+separate_moof"]
)
def test_the_sound_of_a_video_in_fragments_is_found(flags, clean, samples_of, tmp_path):
    picture = ["-f", "lavfi", "-i", "testsrc=s=64x48:r=5:d=30"]
    ffmpeg(
        *picture,
        "-i",
        clean,
        "-c:v",
        "mpeg4",
        "-c:a",
        "alac",
        "-movflags",
        f"frag_keyframe+empty_moov+{flags}",
        tmp_path / "video.mp4",
    )
    assert np.array_equal(samples_of(tmp_path / "video.mp4"), soundfile.read(clean, dtype="float32")[0])


@pytest.mark.parametrize("container", ["wav", "w64", "aiff", "caf", "flac", "oga -c:a flac", "matroska -c:a flac"])
def test_piped_files_that_were_appended_to_are_read_whole(container, clean, samples_of, tmp_path):
    parts = [
        ffmpeg("-i", clean, "-af", f"atrim={span},asetpts=N", "-f", *container.split(), "-")
        for span in ["0:11", "11:12", "12"]
    ]
    (tmp_path / "appended").write_bytes(b"".join(parts))
    assert np.array_equal(samples_of(tmp_path / "appended"), soundfile.read(clean, dtype="float32")[0])


@pytest.mark.parametrize("extension", ["wav", "flac", "mka"])
def test_tracks_that_ffmpeg_cut_into_segments_are_joined(extension, clean, samples_of, tmp_path):
    (tmp_path / "tracks").mkdir()
    codec = ["-c:a", "pcm_s16le"] if extension == "mka" else []
    for track in range(4):
        name = tmp_path / "tracks" / f"mic{track}_%03d.{extension}"
        ffmpeg("-i", clean, "-af", f"pan=mono|c0=c{track}", *codec, "-f", "segment", "-segment_time", 12, name)
    assert np.array_equal(samples_of(tmp_path / "tracks"), soundfile.read(clean, dtype="float32")[0])
