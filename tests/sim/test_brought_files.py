"""Every text format, as people bring it: spelt in other ways, damaged, or of another kind."""

import base64
import gzip
import io
import json
import re
import unicodedata
import zipfile
from typing import NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

from drillyard_sim.campaign.files import load_mission
from drillyard_sim.coaching.advice import load_advice, parse_advice
from drillyard_sim.errors import UserError
from drillyard_sim.files import packing
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.examples import load_example
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.folders import find
from drillyard_sim.files.kinds import describe, load_any
from drillyard_sim.files.scenarios import load_scenario, save_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.files.weapons import load_weapon
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import Scenario
from drillyard_sim.training import Training
from tests.benchmarks import limits
from tests.sim.helpers import places, wall_distances

SCENARIO = """version = 1
name = "Allée"
population = 20
spawn = [400, 150]
[fitness]
approach_enemy = 0.25
[[walls]]
from = [275, 350]
to = [525, 350]
[[enemies]]
kind = "dummy"
at = [400, 550]
"""
COURSE = """version = 1
name = "Allée"
[[stages]]
scenario = "wall"
advice = '''
always fire
'''
set = { doubt = 3, evolution.selection = "rank" }
success = 0.25
seconds = 20
steps = [{ tick = 5, remove = [1] }]
"""
EXPERIMENT = """version = 1
seeds = 2
[[conditions]]
name = "Allée"
scenario = "wall"
seconds = 20
[grid]
evolution.selection = ["rank"]
doubt = [3, 0.25]
"""
MISSION = """version = 1
name = "Allée"
idea = "A"
brief = "B"
goal = "C"
hint = "D"
lesson = "E"
pass_mark = 0.25
steps = [{ say = "Wait." }]
[[papers]]
like = "wall"
lifetime = 300
"""
ADVICE = "version 1\n# Allée\nalways move forward 1\nif threat > 0.25 then turn left\n"


def as_typed(data):
    text = json.dumps(json.loads(data), indent=1, ensure_ascii=False)
    return re.sub(r"-0\.\d+", "0.25", text)


class Format(NamedTuple):
    ending: str
    load: object
    text: str


def advice_in(path):
    return parse_advice(load_advice(path, STANDARD), STANDARD)


FORMATS = {
    "scenario": Format(".toml", load_scenario, SCENARIO),
    "course": Format(".toml", load_course, COURSE),
    "experiment": Format(".toml", load_experiment, EXPERIMENT),
    "mission": Format(".toml", load_mission, MISSION),
    "advice": Format(".advice", advice_in, ADVICE),
    "team": Format(".team", load_team, as_typed(limits.team(limits.genome(), name="Allée"))),
    "weapon": Format(".weapon", load_weapon, as_typed(limits.weapon(name="Allée"))),
    "example": Format(".example", load_example, as_typed(limits.example(2))),
    "opennero": Format(".txt", load_team, limits.opennero(3).replace("0.01", "0.25")),
}
each_format = pytest.mark.parametrize("kind", FORMATS)
_KEYWORDS = (
    r"\b(version|fitness|walls|kind|dummy|stages|scenario|wall|rank|conditions|grid|papers|like"
    r"|if|threat|turn|tanh|weights|lives|genomestart|node|gene|wall_left)\b(?!\": 1)"
)
SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "400.0": lambda text: re.sub(r"(?<=[ \[])\d+(?=[\s,\]])", r"\g<0>.0", text),
    "capitals": lambda text: re.sub(_KEYWORDS, lambda word: word[0].upper(), text),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, ending, stem="Mon équipe"):
        limits.write(path := tmp_path / f"{stem}{ending}", content)
        return path

    return save


def refusal(load, path):
    with pytest.raises(UserError) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value).removeprefix(f"{path}: ")


@each_format
def test_other_spellings_give_the_same_result(saved, kind):
    ending, load, text = FORMATS[kind]
    plain = msgspec.json.encode(load(saved(text, ending)))
    for name, respell in SPELLINGS.items():
        assert msgspec.json.encode(load(saved(respell(text), ending))) == plain, name
    decomposed = saved(text, ending.upper(), unicodedata.normalize("NFD", "Mon équipe"))
    assert msgspec.json.encode(load(decomposed)) == plain


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "mission"])
def test_a_file_is_known_under_other_endings(saved, kind):
    ending, _, text = FORMATS[kind]
    own = type(load_any(saved(text, ending)))
    for other in (ending.upper(), f"{ending}.txt", ".json", ""):
        assert type(load_any(saved(text, other))) is own


def _zipped(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mine", text)
    return data.getvalue()


DAMAGE = {
    "it is empty": lambda text: "\ufeff \r\n",
    "cut short": lambda text: gzip.compress(text.encode())[:-9],
    "UTF-16 .* save it again": lambda text: text.encode("utf-16"),
    "line 2 isn't UTF-8": lambda text: f"\né{text}".encode("cp1252"),
    "unpack it first": _zipped,
    "plain text": lambda text: "{\\rtf1\\ansi " + text,
    "download the raw file": lambda text: "<!DOCTYPE html>\n<html>",
}


@each_format
def test_damage_is_named(saved, kind):
    ending, load, text = FORMATS[kind]
    for cause, damage in DAMAGE.items():
        assert re.search(cause, refusal(load, saved(damage(text), ending)))
    assert re.search("cut short|the end", refusal(load, saved(text[:-5], ending)))
    if kind != "example":
        for word in ("nan", "NaN", "inf", "-Infinity"):
            cause = refusal(load, saved(text.replace("0.25", word, 1), ending))
            assert re.match(r"(the \w+ is damaged: )?line \d", cause)
            assert re.search("nan|inf|weight", cause, re.IGNORECASE)
    if kind != "opennero":
        newer = re.sub(r'(version"?[ =:]+)1', r"\g<1>2", text).replace("name", "title")
        assert "needs a newer Drillyard" in refusal(load, saved(newer, ending))


@each_format
def test_a_file_of_another_kind_is_named(saved, kind):
    ending, load, _ = FORMATS[kind]
    for other, (_, _, text) in FORMATS.items():
        real = other.replace("opennero", "team")
        if real != kind.replace("opennero", "team"):
            assert re.search(f"isn't .* but (an? )?{real}", refusal(load, saved(text, ending)))


def _team_with(**changes):
    genome = json.loads(bytes(limits.genome(1))) | changes
    return limits.team(genome)


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("team", _team_with(sources=[99]), "brain 1 .* node 99, which doesn't exist"),
        ("team", _team_with(weights=["NaN"]), "weight of gene 1 is nan"),
        ("team", _team_with(functions=["tahn"] * 3), "nearest known one is `tanh`"),
        ("team", '{"team": ' + "[" * 400_000, "nested too deeply"),
        ("team", '{"team": {"brains": [' + "{}," * 100_001, "5,000 brains"),
        ("weapon", FORMATS["weapon"].text.replace("0.25", "1e30"), "from -100 to 100"),
        ("weapon", limits.padded(b"{", 2**21), "larger than the limit of 1 MB"),
        ("example", '{"example": ' + "[" * 400_000, "nested too deeply"),
        ("opennero", limits.opennero().replace("1 0 19", "1 77 19"), "line 23: .* node 77"),
        ("opennero", limits.opennero().replace("1 0 19", "1 19 4"), "line 23: .* 4, .* an input"),
        ("opennero", limits.opennero()[5:] + limits.opennero(), "line 24: .* no `genomestart`"),
        ("scenario", SCENARIO.replace("525", "275"), "line 7: walls 1: .* at least 1 unit"),
        ("scenario", "name = \u201cWall\u201d", "column 8, .*left double quotation mark"),
        ("scenario", "army =\xa05", "column 7, .*no-break space"),
        ("scenario", "a." * 9999 + "a = 1", "nested too deeply"),
        ("scenario", "a = " + "{a = " * 9999, "nested too deeply"),
        ("scenario", "army = " + "9" * 9999, "thousands of digits"),
        ("scenario", "army = 0x" + "f" * 9999, "line 1: army: this isn't a number"),
        ("scenario", "a" * 9999 + "=1", r"key `a{20}\.\.\.a{20}`"),
        ("scenario", "[teams]\n[Teams]", "given twice"),
        ("course", COURSE.replace("remove = [1]", "drive = {id=2, aim=[nan, 0]}"), "aim 1: nan"),
        ("course", limits.LARGE_LIMITS["a small team copied up"].make(401), "2,005,000 genes"),
        ("advice", "always fire " + "0" * 19_000 + "x", "expected a number"),
    ],
    ids=lambda value: repr(value)[-25:],
)
def test_a_mistake_is_named(saved, kind, content, cause):
    ending, load, _ = FORMATS[kind]
    assert re.search(cause, refusal(load, saved(content, ending)))


def test_packed_teams_share_the_limit_on_size(saved, monkeypatch):
    monkeypatch.setattr(packing, "MAX_FILE_BYTES", 2**20)

    def scenario(*sizes):
        bombs = [limits.padded(limits.team(limits.genome()), size) for size in sizes]
        table = "".join(f"{n} = '{base64.b64encode(b).decode()}'\n" for n, b in enumerate(bombs))
        soldiers = limits.enemies(len(sizes), lambda n: f'kind = "soldier"\nteam = "{n}"')
        return saved(f"{soldiers}[teams]\n{table}", ".toml")

    assert len(load_scenario(scenario(2**19, 2**19)).teams) == 2
    assert re.search("`1`: .* larger than", refusal(load_scenario, scenario(2**19, 2**19 + 1)))
    assert re.search("`0`: .* larger than", refusal(load_scenario, scenario(2**21)))


@pytest.mark.parametrize("name", limits.SMALL_LIMITS)
def test_a_limit_holds_from_both_sides(saved, name):
    ending, most, make = limits.SMALL_LIMITS[name]
    assert "valid" in describe(load_any(saved(make(most), ending)))
    cause = refusal(load_any, saved(make(most + 1), ending))
    assert re.search("limit|<=|at most|may have|larger than|from 1 to", cause)


def test_mutation_stops_at_the_limits_of_a_genome():
    team = limits.bred([limits.genome(9999, 999)] * 4, ticks=100)
    assert max(len(brain.genome.weights) for brain in team.brains) == 10_000


def test_what_would_not_load_is_not_saved(tmp_path):
    with pytest.raises(UserError, match="larger than 4 MB"):
        save_scenario(Scenario(description="Long. " * 2**20), tmp_path / "long.toml")
    assert not list(tmp_path.iterdir())


def test_a_team_named_after_a_file_whose_name_is_not_text_is_saved(saved):
    path = saved(FORMATS["team"].text, ".team")
    save_team(replace(load_team(path), name="All\udce9e"), path)
    assert load_team(path).name == "All?e"


def test_a_spawn_inside_a_wall_is_noted_and_soldiers_start_clear_of_it(saved):
    assert "inside a wall" not in describe(load_any(saved(SCENARIO, ".toml")))
    scenario = load_any(saved(SCENARIO.replace("150", "351"), ".toml"))
    assert "The spawn point is inside a wall" in describe(scenario)
    assert wall_distances(places(Training(scenario).world.frame())[:20], scenario.walls).min() > 6.9


def test_joined_opennero_files_lose_no_genome(saved):
    text = "\ufeff" + limits.opennero(2).replace("gene", "\xa0gene")
    team = load_team(saved(text * 2 + text.rstrip() + text, ".txt"))
    assert [len(brain.genome.weights) for brain in team.brains] == [2] * 4


def test_check_names_a_teams_weapon_and_prints_no_control_characters():
    serpent = load_weapon(find("Mint Serpent", "weapon"))
    team = load_team(find("Marksmen", "team")).armed_with(serpent)
    summary = describe(replace(team, name="\x1b[2J"))
    assert summary.endswith("armed with Mint Serpent")
    assert summary.isprintable()


def test_a_file_is_found_as_other_systems_spell_it(tmp_path):
    (tmp_path / "Rivals").mkdir()
    path = tmp_path / "Rivals" / unicodedata.normalize("NFD", "Équipe b.TEAM")
    path.touch()
    for name in ("rivals/équipe b.team", "Rivals\\Équipe b.team", "rivals/équipe-b"):
        assert find(name, "team", beside=tmp_path).samefile(path)
    (tmp_path / "a b.team").touch()
    (tmp_path / "a_b.team").touch()
    assert find("a b", "team", beside=tmp_path).name == "a b.team"
    with pytest.raises(UserError, match=r"could mean .*a b\.team.* or .*a_b\.team"):
        find("a-b", "team", beside=tmp_path)
