"""Whatever is done to a file, it is refused with a UserError, or else it can be used."""

import re
import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from drillyard_sim.errors import UserError
from drillyard_sim.files.kinds import describe, load_any
from drillyard_sim.files.toml_lines import has_deep_key, line_of
from tests.benchmarks import limits
from tests.sim.test_brought_files import FORMATS

ODD_WORDS = (
    *("", "\n", "\0", "\ufeff", "\xa0", "é", "#", '"', "'", "[", "]", "{", "}", ",", "=", "."),
    *("0", "-1", "2", "0.5", "1e9", "1e308", "1e-320", "nan", "9" * 30, "true", "null", "[]", "{}"),
    *('""', '"none"', "[0, 0]", "1979-05-27", "genomestart", "genomeend", "else", "and", "forget"),
)
EDITS = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD_WORDS) | st.integers(0, 9999)))


def mutated(text, edits):
    """Each edit replaces a token by an odd word, or by another of the text's tokens."""
    tokens = re.findall(r'"[^"\n]*"|[\w.-]+|\s+|.', text)
    for place, new in edits:
        tokens[place % len(tokens)] = new if isinstance(new, str) else tokens[new % len(tokens)]
    return "".join(tokens)


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "mission"])
@given(edits=EDITS)
def test_a_mutated_file_is_refused_or_usable(tmp_path, kind, edits):
    path = tmp_path / f"mutant{FORMATS[kind].ending}"
    limits.write(path, mutated(FORMATS[kind].text, edits[:2]))
    try:
        describe(load_any(path))
    except UserError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        limits.use(path)


_TEXTS = st.text("ab \n\"'\\#[]{},=.é", max_size=8)
_KEYS = st.text("ab \"'#[]=é", min_size=1, max_size=3)
_VALUES = st.recursive(
    _TEXTS | st.floats(allow_nan=False) | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(_KEYS, _VALUES, max_size=4), st.booleans())
def test_a_key_is_found_after_any_toml(tables, multiline):
    text = tomli_w.dumps(tables, multiline_strings=multiline) + "[last]\nkey = 1\n"
    assert tomllib.loads(text)["last"] == {"key": 1}
    assert not has_deep_key(text)
    assert line_of(text, ("last", "key")) == text.count("\n")
