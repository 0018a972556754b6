"""Our scores equal those of pyannote.metrics and of NIST's md-eval, to 0.01 point."""

import json
import random
import re
import subprocess

import pytest
from pyannote.database.util import load_rttm, load_uem
from pyannote.metrics.diarization import DiarizationErrorRate, JaccardErrorRate

SECONDS = 300
UEMS = [f"m 1 0 {SECONDS + 20}\n", "m 1 12.5 100\nm 1 150 280.25\n"]


def write_rttm(path, turns):
    path.write_text("".join(f"SPEAKER m 1 {a:.3f} {b - a:.3f} <NA> <NA> {name} <NA> <NA>\n" for a, b, name in turns))
    return path


@pytest.fixture(params=range(4))
def files(request, tmp_path):
    """A meeting with much overlap, and an answer that moves its edges and drops, invents and splits speakers."""
    rng = random.Random(request.param)
    truth, answer = [], []
    for speaker in range(2 + request.param):
        start = rng.uniform(1, 10)
        while start < SECONDS:
            end = start + rng.uniform(1, 8)
            truth.append((start, end, f"true{speaker}"))
            name = rng.choices([f"found{speaker}", f"other{speaker}", None], [7, 2, 1])[0]
            if name:
                answer.append((start + rng.uniform(-0.45, 0.45), end + rng.uniform(-0.45, 0.45), name))
            start = end + rng.uniform(1, 20)
    return write_rttm(tmp_path / "truth.rttm", truth), write_rttm(tmp_path / "answer.rttm", answer)


@pytest.fixture(params=UEMS, ids=["whole", "parts"])
def uem(request, tmp_path):
    (tmp_path / "m.uem").write_text(request.param)
    return tmp_path / "m.uem"


@pytest.mark.parametrize("collar", [0, 0.25])
def test_der_its_parts_and_jer_equal_pyannotes(turnscope, files, uem, collar):
    ours = json.loads(turnscope("score", *files, "--uem", uem, "--collar", collar, "--json").stdout)
    truth, answer = (load_rttm(path)["m"] for path in files)
    # pyannote's collar is the total width.
    theirs = DiarizationErrorRate(collar=2 * collar)(truth, answer, uem=load_uem(uem)["m"], detailed=True)
    for our_name, their_name in [
        ("missed", "missed detection"),
        ("false_alarm", "false alarm"),
        ("confusion", "confusion"),
    ]:
        assert ours[our_name] == pytest.approx(theirs[their_name] / theirs["total"], abs=1e-6)
    assert ours["der"] == pytest.approx(theirs["diarization error rate"], abs=1e-6)
    assert ours["jer"] == pytest.approx(
        JaccardErrorRate(collar=2 * collar)(truth, answer, uem=load_uem(uem)["m"]), abs=1e-6
    )


@pytest.mark.parametrize("collar", [0, 0.25])
def test_der_equals_md_evals(turnscope, files, uem, collar):
    ours = json.loads(turnscope("score", *files, "--uem", uem, "--collar", collar, "--json").stdout)
    words = ["sctk", "md-eval", "-r", files[0], "-s", files[1], "-u", uem, "-c", str(collar)]
    theirs = re.search(r"DIARIZATION ERROR = ([\d.]+)", subprocess.check_output(words, text=True))
    assert 100 * ours["der"] == pytest.approx(float(theirs[1]), abs=0.01)
