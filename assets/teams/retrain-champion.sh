#!/bin/sh
# Evolves champion-2011 again: `uv run sh assets/teams/retrain-champion.sh FOLDER`.
# FOLDER holds the 36 teams of OpenNERO's 2011 tournament that docs/opennero.md lists.
set -eu
export LC_ALL=C # for the order of the files
folder=$1 scratch=$(mktemp -d) out=$(dirname "$0")/champion-2011.team

# Every third team is kept out at first, to see how the result fares against strangers.
set --
number=0
for team in "$folder"/*; do
  [ $((number % 3)) = 0 ] || set -- "$@" "$team"
  number=$((number + 1))
done
drillyard spar --against "$@" --out "$scratch/first.team" --matches 6000 --seed 1
drillyard spar --against "$folder" --team "$scratch/first.team" --out "$out" --matches 5000 --seed 2 \
  --name "Champion 2011" --author Drillyard --notes "Evolved from nothing by sparring, under the 2011 rules."
echo "The first stage's team is $scratch/first.team"
