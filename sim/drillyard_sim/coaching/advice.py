"""The language of advice: rules over a team's senses and actions. docs/advice.md describes it."""

import difflib
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import check_version, read_text, reading
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.wording import printable
from drillyard_sim.rules import Rules

VERSION = 1
MAX_CHARACTERS = 20_000
MAX_BRANCHES = 40  # each `if`, `else if`, `else` and `always` is one
MAX_TESTS = 8  # in one condition
COMPARISONS = ("<", ">", "<=", ">=")

# The words of each order, with its action and direction.
_ORDERS = {
    "turn left": ("turn", 1),
    "turn right": ("turn", -1),
    "move forward": ("move", 1),
    "move back": ("move", -1),
    "fire": ("fire", 1),
    "hold fire": ("fire", -1),
}
_SPELLINGS = {"forwards": "forward", "backward": "back", "backwards": "back"}
_STARTS = ("if", "always", "forget")
_KEYWORDS = (*_STARTS, "then", "else", "and", "or")
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)")
_TOKEN = re.compile(r"#.*|[-+]?[\w.]+|[<>=!]=?|\S")
_LINE_END = re.compile(r"\r\n|\r|\n")
_LONGEST_QUOTE = 40
_MOST_BYTES = 2**20


class AdviceError(UserError):
    """Lines and columns count from 1. `length` characters from there are at fault."""

    def __init__(self, cause: str, line: int, column: int, length: int = 1) -> None:
        super().__init__(cause, line, column, length)
        self.cause, self.line, self.column, self.length = cause, line, column, length

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"


class Comparison(NamedTuple):
    sense: str
    sign: str  # one of COMPARISONS
    threshold: float


class Order(NamedTuple):
    action: str
    amount: float  # -1 to 1


class Branch(NamedTuple):
    tests: tuple[Comparison, ...]  # all must hold; `else` and `always` have none
    orders: tuple[Order, ...]


Rule = tuple[Branch, ...]  # the first branch whose tests hold gives its orders


class Advice(NamedTuple):
    rules: tuple[Rule, ...]
    forgets: bool  # whether earlier advice is taken out first


def orders_of(rules: Rules) -> list[str]:
    return [words for words, (action, _) in _ORDERS.items() if action in rules.actions]


def senses_of(rules: Rules) -> dict[str, str]:
    """Those that are worth testing, with what they read."""
    return {name: reading for name, reading in rules.senses.items() if name != "bias"}


def parse_advice(text: str, rules: Rules) -> Advice:
    """Raises AdviceError at the first mistake."""
    if len(text) > MAX_CHARACTERS:
        lines = _LINE_END.split(text[:MAX_CHARACTERS])
        cause = f"advice may have at most {MAX_CHARACTERS:,} characters"
        raise AdviceError(cause, len(lines), len(lines[-1]) + 1)
    return _Parser(text, rules).advice()


def read_advice(path: Path) -> str:
    """A file's text, which may still hold mistakes."""
    with reading(path, "advice"):
        text = read_text(path, _MOST_BYTES)
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"advice may have at most {MAX_CHARACTERS:,} characters")
    return text


def load_advice(path: Path, rules: Rules) -> str:
    """A file's text, checked for a team with these rules."""
    text = read_advice(path)
    with reading(path, "advice"):
        try:
            parse_advice(text, rules)
        except AdviceError as error:
            raise ValueError(str(error)) from None
    return text


def shipped_advice() -> dict[str, Path]:
    """By the name of the exercise that it is for."""
    return shipped("advice")


class _Token(NamedTuple):
    text: str  # as typed; empty at the end of the advice
    line: int
    column: int

    @property
    def word(self) -> str:
        word = self.text.lower()
        return _SPELLINGS.get(word, word)

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier() and self.word not in _KEYWORDS

    def __str__(self) -> str:
        return f"`{printable(self.text)}`" if self.text else "the end"

    def fault(self, cause: str) -> AdviceError:
        return AdviceError(cause, self.line, self.column, max(len(self.text), 1))


def _tokens(text: str) -> Iterator[_Token]:
    last = _Token("", 1, 1)
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        for match in _TOKEN.finditer(line):
            if not match[0].startswith("#"):
                yield (last := _Token(match[0], number, match.start() + 1))
    yield _Token("", last.line, last.column + len(last.text))


def _nearest(word: str, known: Collection[str], cutoff: float = 0) -> str | None:
    return next(iter(difflib.get_close_matches(word[:_LONGEST_QUOTE], known, 1, cutoff)), None)


class _Parser:
    """Recursive descent, so that each place can say in plain words what belongs there."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._ahead = list(_tokens(text))[::-1]
        self._rules = rules
        self._senses = {name.lower(): name for name in senses_of(rules)}
        self._branches = 0

    @property
    def _next(self) -> _Token:
        return self._ahead[-1]

    def _takes(self, word: str) -> bool:
        if found := self._next.word == word:
            self._ahead.pop()
        return found

    def _expected(self, what: str, words: Collection[str] = ()) -> AdviceError:
        likely = _nearest(self._next.word, words, cutoff=0.6)
        guess = f"; did you mean `{likely}`?" if likely else ""
        return self._next.fault(f"expected {what}, but found {self._next}{guess}")

    def advice(self) -> Advice:
        if self._takes("version"):
            self._version()
        rules, forgets = list[Rule](), False
        while self._next.text or not (rules or forgets):
            if self._next.word == "if":
                rules.append(self._choice())
            elif self._takes("always"):
                rules.append((self._branch(()),))
            elif self._takes("forget"):
                forgets = True
            else:
                raise self._stray(follows_rule=bool(rules))
        return Advice(tuple(rules), forgets)

    def _stray(self, follows_rule: bool) -> AdviceError:
        token = self._next
        if not token.text:
            return token.fault("there is no rule yet; one starts with `if` or `always`")
        if token.word == "else":
            return token.fault("this `else` has no `if` left to belong to")
        if token.word == "version":
            return token.fault("the version belongs at the top")
        if any(token.word == words.split()[0] for words in _ORDERS):
            return token.fault(f"put {'`and` or ' * follows_rule}`always` before this order")
        if follows_rule:
            return self._expected("`and`, `else` or a new rule", (*_STARTS, "and", "else"))
        return self._expected("`if` or `always`", _STARTS)

    def _version(self) -> None:
        self._takes("=")
        token = self._next
        if not re.fullmatch(r"[0-9]{1,9}(\.0*)?", token.text):
            raise self._expected("a version number")
        try:
            check_version(float(self._ahead.pop().text), VERSION)
        except ValueError as error:
            raise token.fault(str(error)) from None

    def _choice(self) -> Rule:
        self._takes("if")
        branches = [self._branch(self._condition())]
        while self._next.word == "else":
            line = self._ahead.pop().line
            if self._next.word == "if" and self._next.line != line:
                raise self._next.fault("`else` needs an order, or its `if` on the same line")
            if not self._takes("if"):
                return (*branches, self._branch(()))
            branches.append(self._branch(self._condition()))
        return tuple(branches)

    def _condition(self) -> tuple[Comparison, ...]:
        tests = [self._comparison()]
        while self._takes("and"):
            if len(tests) == MAX_TESTS:
                raise self._next.fault(f"a condition may have at most {MAX_TESTS} comparisons")
            tests.append(self._comparison())
        if self._next.word == "or":
            raise self._next.fault("there is no `or`; give the same orders again after `else if`")
        if not self._takes("then"):
            raise self._expected("`and` or `then`", ("and", "then"))
        return tuple(tests)

    def _comparison(self) -> Comparison:
        sense = self._sense()
        if self._next.word not in COMPARISONS:
            raise self._expected(f"`<` or `>` and a number, as in `{sense} > 0.5`")
        sign = self._ahead.pop().word
        return Comparison(sense, sign, self._number(-1, "senses read from -1 to 1 at most"))

    def _sense(self) -> str:
        """Spaces may stand for underscores, as they do in the brain view."""
        first, words = self._next, []
        if not first.is_name:
            raise self._expected("the name of a sense")
        while self._next.is_name and self._next.line == first.line:
            last = self._ahead.pop()
            words.append(last.word)
        if (name := "_".join(words)) in self._senses:
            return self._senses[name]
        typed = first._replace(text=" ".join(words))
        cause = f"unknown sense {typed}; the nearest known one is `{_nearest(name, self._senses)}`"
        length = last.column + len(last.text) - first.column
        raise AdviceError(cause, first.line, first.column, length)

    def _number(self, least: float, reason: str) -> float:
        token = self._next
        if not _NUMBER.fullmatch(token.text):
            raise self._expected("a number such as 0.5")
        if not least <= (number := float(self._ahead.pop().text)) <= 1:
            raise token.fault(f"{token} is out of range: {reason}")
        if self._next.text == "," and self._ahead[-2].text.isdigit():
            raise self._next.fault("write numbers with a point, as in 0.5")
        return number + 0.0  # never -0.0, which would name another neuron

    def _branch(self, tests: tuple[Comparison, ...]) -> Branch:
        self._branches += 1
        if self._branches > MAX_BRANCHES:
            raise self._next.fault(f"advice may have at most {MAX_BRANCHES} branches")
        orders: dict[str, Order] = {}
        while not orders or self._takes("and"):
            start, order = self._next, self._order()
            if order.action in orders:
                raise start.fault(f"this branch already has an order for `{order.action}`")
            orders[order.action] = order
        return Branch(tests, tuple(orders.values()))

    def _order(self) -> Order:
        start, known = self._next, orders_of(self._rules)
        verbs = [words.split()[0] for words in known]
        if start.word not in verbs:
            if start.word in ("fire", "hold"):
                raise start.fault(f"under the {self._rules.name} rules a soldier fires by itself")
            raise self._expected(f"an order ({', '.join(known)})", verbs)
        words = self._ahead.pop().word
        if words not in known:
            ways = [each.split()[1] for each in known if each.startswith(words)]
            if self._next.word not in ways:
                raise self._expected(" or ".join(f"`{way}`" for way in ways), ways)
            words += f" {self._ahead.pop().word}"
        action, direction = _ORDERS[words]
        has_amount = re.match(r"[-+.0-9]", self._next.text)
        amount = self._number(0, "an amount is from 0 to 1") if has_amount else 1.0
        return Order(action, direction * amount)
