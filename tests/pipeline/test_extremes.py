"""Texts that nobody should send give a result within a fixed memory."""

import os
import subprocess
import sys

import pytest

from benchmarks.extremes import TEXTS

CAP = 1536 * 2**20
PROGRAM = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({CAP}, {CAP}))
import spacy
nlp = spacy.blank(sys.argv[1])
nlp.add_pipe("triples")
print(len(nlp(sys.stdin.buffer.read().decode())._.triples))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(("lang", "name"), [(lang, name) for lang in TEXTS for name in TEXTS[lang]])
def test_an_extreme_text_fits_in_memory(lang, name):
    # Each thread reserves memory of its own, which would tie the cap to the number of cores.
    env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command, text = [sys.executable, "-c", PROGRAM, lang], TEXTS[lang][name].encode()
    done = subprocess.run(command, input=text, capture_output=True, env=env, check=False)
    assert done.returncode == 0, done.stderr.decode()[-500:]
    assert (int(done.stdout) > 10_000) == ("full of facts" in name)
