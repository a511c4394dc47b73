"""The process behind `exact` and `python -m exact`."""

import gc
import os
import sys


def start() -> int:
    # Start-up is most of a short command's time. BLAS's threads are never used (see
    # basics.threads), and importing makes no garbage worth collecting.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    try:
        from exact.cli.main import main

        return main()
    except KeyboardInterrupt:
        return 130
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(start())
