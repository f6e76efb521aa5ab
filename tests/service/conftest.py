import os
import tempfile
from pathlib import Path

import pytest
from programs import SOURCE, Bus


@pytest.fixture
def bus():
    with tempfile.TemporaryDirectory() as folder, Bus(folder) as session:
        yield session


@pytest.fixture
def recordings():
    """Recordings of real hardware, which are not part of this repository."""
    folder = Path(os.environ.get("GESTURED_RECORDINGS", SOURCE / "../shared/recordings"))
    if not folder.is_dir():
        pytest.skip("no real recordings; GESTURED_RECORDINGS names their folder")
    return folder
