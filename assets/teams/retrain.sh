#!/bin/sh
# Evolves the shipped teams again. Run it with `uv run sh assets/teams/retrain.sh`.
set -eu
cd "$(dirname "$0")"
drillyard train shoot --out rushers.team --name Rushers --ticks 1800 --seed 1
drillyard train shoot --out marksmen.team --name Marksmen --ticks 27000 --seed 1
