"""Makes the server's own dice repeatable, so that a failure is too. As a script, it is `scarbook` with such dice."""

import os
from random import Random

from scarbook.cli.main import run
from scarbook.store.recording import writer

SEED = int(os.environ.get("DICE_SEED", "0"))


def seed_the_dice():
    writer._DICE = Random(SEED)


if __name__ == "__main__":
    seed_the_dice()
    run()
