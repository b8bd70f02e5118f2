#!/bin/sh
# Evolves the shipped teams again. Run it with `uv run sh assets/teams/retrain.sh`.
set -eu
cd "$(dirname "$0")"
drillyard train shoot --out rushers.team --ticks 1800 --seed 1 \
  --name Rushers --author Drillyard --notes "They charge, and fire wildly."
drillyard train shoot --out marksmen.team --ticks 27000 --seed 1 \
  --name Marksmen --author Drillyard --notes "They aim well, but have never seen a wall."
