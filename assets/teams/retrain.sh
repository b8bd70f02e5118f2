#!/bin/sh
# Evolves the shipped teams again. Run it with `uv run sh assets/teams/retrain.sh`.
set -eu
cd "$(dirname "$0")"
drillyard train shoot --out rushers.team --ticks 1800 --seed 1 \
  --name Rushers --author Drillyard --notes "They charge, and fire wildly."
drillyard train shoot --out marksmen.team --ticks 27000 --seed 1 \
  --name Marksmen --author Drillyard --notes "They aim well, but have never seen a wall."

# A battle uses only proven brains, so a rival keeps just its best 16.
rival() {
  team=$1 name=$2 notes=$3
  shift 3
  drillyard train "rival-$team" --out "$team.team" "$@"
  drillyard train shoot --team "$team.team" --out "$team.team" --ticks 0 --population 16 \
    --name "$name" --author Drillyard --notes "$notes"
}
rival rookies Rookies "They have had half a minute of practice, and wander off."
rival swarm Swarm "They spread over the field, and close in from all sides."
rival outriders Outriders "They leave the gate alone, and swing round their right flank."
rival stormers Stormers "They run straight through the gates, and fight at arm's length."

# The boss spars against stronger sentries and snipers than the ladder's, from other seeds.
rival sentries Sentries "They wait behind their wall, and shoot whatever comes through." --seed 2
rival snipers Snipers "They fire from the edge of their range, and back away from a charge." --seed 4
drillyard spar --team stormers.team --against outriders.team stormers.team sentries.team snipers.team \
  --out warlords.team --map ramparts --matches 1600 --seed 1 \
  --name Warlords --author Drillyard --notes "Stormers, after 1,600 battles against the other rivals."

rival sentries Sentries "They wait behind their wall, and shoot whatever comes through."
rival snipers Snipers "They fire from the edge of their range, and back away from a charge."
rm -rf .versions  # of the files that were replaced

# The course that trains against the boss carries a copy of it.
python - <<'END'
from pathlib import Path
from drillyard_sim.files.packing import packed_table

course = Path("../../scenarios/courses/beat-the-warlords.toml")
packed = packed_table("teams", {"warlords": Path("warlords.team").read_bytes()})
course.write_text(course.read_text().partition("\n[teams]\n")[0] + packed)
END
