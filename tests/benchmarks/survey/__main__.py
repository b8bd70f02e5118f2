"""Times every feature through each interface that offers it, on a small and a large input.

python -m tests.benchmarks.survey [--seed N] [--only TEXT] [--interface NAME]
"""

import argparse
import subprocess
import sys

INTERFACES = ("command_line", "python", "window")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1, help="of the random inputs")
    parser.add_argument("--only", default="", help="keep the features with this in their names")
    parser.add_argument("--interface", choices=INTERFACES, action="append")
    arguments = parser.parse_args()
    failed = False
    for interface in arguments.interface or INTERFACES:
        call = f"main({arguments.seed}, {arguments.only!r})"
        program = f"from tests.benchmarks.survey.{interface} import main; {call}"
        failed |= subprocess.call([sys.executable, "-c", program]) != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
