"""Seeded PHP programs that mix what optimisers get wrong. Each ends, since loops are counted and calls form no cycle.

A variable's name says what it usually holds, so that inference has something to believe, and now and then it is given
something else. A program is a tree of statements, any of which can be removed to leave another valid program.

Linking takes longer than compiling a program, so several go in one file, after a prelude that they share.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field
from typing import TypeVar

from basics import (CATCH, CLASSES, COMMON_EXPRESSIONS, COMPOUNDS, EXPRESSIONS, EXTREMES, FILLS, KINDS, LITERALS, LOOPS,
                    MIXTURES, PRELUDE, PROPERTIES, RARE_STATEMENTS, STATEMENTS, TYPE_NAMES)
from features import (CALLBACKS, DISGUISED, FIBERS, HANDLERS, HAZARDS, IDS, NAMESPACE, ORDINARY, STALE_VALUES,
                      UNSEEN_KINDS, Feature)

Template = TypeVar("Template")


@dataclass
class Statement:
    opening: str
    body: list[Statement] = field(default_factory=list)
    closing: str = ""
    is_needed: bool = False

    def text(self) -> str:
        return "".join([self.opening, "\n", *(each.text() for each in self.body), self.closing and self.closing + "\n"])


@dataclass
class Callee:
    call: str  # up to the parenthesis
    parameters: list[str]  # kinds, with & for a reference
    result: str


class Writer:
    def __init__(self, seed: int, features: list[Feature]) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.surprise = self.random.choice([0, 0.01, 0.03, 0.1])
        self.callees: list[Callee] = []
        self.generators: list[str] = []
        self.has_this = self.is_generator = False
        self.loop_depth = self.calls_left = self.label_count = 0
        self.result = ""
        self.filled = self.pick("bif")  # the kind of the elements of $d, which is only ever indexed
        self.features = features
        self.themes = self.random.sample(features, self.random.choice([0, 1, 1, 1, 2, 2]))
        self.literals = LITERALS | {kind: values for each in features for kind, values in each.literals.items()}
        self.favourites = self.random.sample(STATEMENTS, self.random.choice([4, 12, len(STATEMENTS)]))
        self.themed = [statement for theme in self.themes for statement in theme.statements]
        self.devotion = self.random.choice([0.4, 0.7, 1])  # how often it takes its themes' templates
        self.hole_depth = self.random.choice([0, 1, 1])  # with plain holes, more loops are free of calls

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: list[str] | str) -> str:
        return self.random.choice(options)

    def prefer(self, themed: list[Template], usual: list[Template]) -> Template:
        return self.random.choice(themed if themed and self.chance(self.devotion) else usual)

    def variable(self, kind: str) -> str:
        return f"${kind}{self.random.randrange(2)}"

    def owner(self) -> str:
        return "$this" if self.has_this and self.chance(0.6) else self.variable("o")

    def key(self) -> str:
        return self.pick(["0", "1", "'key'", f"({self.expression('i', 1)} & 3)", "$i0", "$s0", "$n0", "$n1"])

    def place(self, kind: str) -> str:
        if kind == self.filled and self.loop_depth and self.chance(0.2):
            return f"$d[{self.pick(['$n1', '$n1', '$n1 + 1', '0', '$i0'])}]"
        if self.chance(0.65):
            return self.variable(kind)
        places = [f"{self.owner()}->{PROPERTIES[kind]}"] * 3 if kind in PROPERTIES else [self.variable(kind)]
        if kind == "i":
            places += [f"{self.place('a')}[{self.key()}]", f"{self.owner()}->loose", "$a0[0]", "$a1[1]"]
        if kind in "if":
            places += ["$a0[$n1]"] * 2
        if kind == "a":
            places += ["Base::$shared", "$a0['rows']"]
        return self.pick(places)

    def call(self, kind: str, depth: int, among: list[Callee] | None = None) -> str | None:
        callees = [callee for callee in among or self.callees if callee.result == kind]
        if not callees or self.calls_left <= 0:
            return None
        self.calls_left -= 1
        callee = self.random.choice(callees)
        arguments = [self.place(each[1]) if each[0] == "&" else self.expression(each, depth)
                     for each in callee.parameters]
        return f"{callee.call}({', '.join(arguments)})"

    def mixture(self, depth: int) -> str:
        """A value whose type depends on the path taken to it."""
        if depth <= 0:
            return self.pick(["$m", "$m", "null", "false", self.variable("o")])
        if self.chance(0.3) and (call := self.call("*", depth - 1)):
            return call
        return f"({self.fill(self.template('*', MIXTURES), depth - 1)})"

    def template(self, kind: str, usual: list[str]) -> str:
        themed = [each for theme in self.themes for each in theme.expressions.get(kind, [])]
        return self.prefer(themed, usual) if self.chance(0.7) else self.pick(usual)

    def expression(self, kind: str, depth: int = 2) -> str:
        if kind == "*" and self.chance(0.5):
            return self.mixture(depth)
        if kind == "*":
            kind = self.pick(KINDS)
        if self.chance(self.surprise):
            if self.chance(0.2):
                return self.pick(["null", "$missing"])
            kind = self.pick(KINDS)
        if depth <= 0 or self.chance(0.2):
            if self.chance(0.7):
                return self.variable(kind)
            literal = self.pick(EXTREMES[kind] if kind in EXTREMES and self.chance(0.12) else self.literals[kind])
            return f"({literal})"
        if self.chance(0.15) and (call := self.call(kind, depth - 1)):
            return call
        template = self.template(kind, EXPRESSIONS.get(kind, []) + COMMON_EXPRESSIONS).replace("«k»", f"«{kind}»")
        return f"({self.fill(template.replace('«K»', f'«{kind.upper()}»'), depth - 1)})"

    def fill(self, template: str, depth: int) -> str:
        before, found, rest = template.partition("«")
        if not found:
            return template
        hole = rest[0]
        if hole in "#@":
            text = self.key() if hole == "#" else self.owner()
        else:
            text = self.place(hole.lower()) if hole.isupper() else self.expression(hole, depth)
        return before + text + self.fill(rest[2:], depth)

    def block(self, depth: int, most: int) -> list[Statement]:
        return [self.statement(depth) for _ in range(self.random.randint(1, most))]

    def loop(self, depth: int) -> Statement:
        usual = LOOPS + [f"foreach ({name}(«i») as $k => $m) {{" for name in self.generators] * 9
        header = self.prefer([each for theme in self.themes for each in theme.loops], usual)
        header = self.fill(header.replace("$N", f"$n{self.loop_depth + 1}"), self.hole_depth)
        self.loop_depth += 1
        body = self.block(depth - 1, 3)
        self.loop_depth -= 1
        return Statement(header, body, "}")

    def compound(self, depth: int) -> Statement:
        if self.loop_depth < 2 and self.chance(0.5):
            return self.loop(depth)
        opening, closing = self.prefer([each for theme in self.themes for each in theme.compounds], COMPOUNDS)
        self.label_count += 1
        opening, closing = (part.replace("LABEL", f"l{self.seed}_{self.label_count}") for part in (opening, closing))
        return Statement(self.fill(opening, 2), self.block(depth - 1, 2), self.fill(closing, 1))

    def statement(self, depth: int) -> Statement:
        if depth > 0 and self.chance(0.15 * depth):
            return self.compound(depth)
        templates = self.favourites + (["if («b») continue;", "if («b») break;"] if self.loop_depth else [])
        if self.is_generator:
            templates += ["$m = yield «i»;", "yield «s» => «*»;", "yield from [«i»];", "echo show(yield);"] * 3
        if self.result:
            templates = templates + [f"if («b») return «{self.result}»;"]
        if self.themed and self.chance(self.devotion * (0.6 if self.is_generator else 0.9)):
            return Statement(self.fill(self.pick(self.themed), self.hole_depth))
        if self.chance(0.3):
            kind = self.pick(KINDS)
            return Statement(f"{self.place(kind)} = {self.expression(kind)};")
        return Statement(self.fill(self.pick(RARE_STATEMENTS if self.chance(self.surprise * 2) else templates), 1))

    def first_value(self, name: str) -> str:
        kind = name[1]
        if kind == "d":
            return f"array_fill(0, 3, {FILLS[self.filled]})"
        if kind in DISGUISED and CALLBACKS in self.features and self.chance(0.3):
            return self.pick(DISGUISED[kind])
        if kind in EXTREMES and self.chance(0.15):
            return self.pick(EXTREMES[kind])
        return self.pick(self.literals[kind][:7]) if kind in self.literals else self.pick(["1", "2"])

    def statements(self, is_small: bool) -> list[Statement]:
        if is_small:
            return self.block(self.random.randrange(2), 2)
        if any(theme.loops for theme in self.themes) and self.chance(0.7):
            return [*self.block(0, 1), self.loop(self.random.choice([1, 3, 5]))]
        return self.block(3, self.random.choice([1, 2, 2, 3]))

    def body(self, parameters: list[str], closing: str, is_small: bool = False) -> list[Statement]:
        """Sets the variables that it uses, and as a rule shows them at its end. A small one can be inlined."""
        self.calls_left = 2
        statements = self.statements(is_small)
        text = "".join(statement.text() for statement in statements) + closing
        names = sorted(set(re.findall(r"\$(?:[a-z][0-2]|[dm]|top)\b", text)))
        starts = [f"{name} = {self.first_value(name)};" for name in names if name not in parameters]
        visible = [name for name in names if name[1] not in UNSEEN_KINDS or self.chance(0.2)]
        shown = [Statement(f"dump({', '.join(visible)});")] if self.chance(0.1 if is_small else 0.8) else []
        return [Statement(" ".join(starts), is_needed=True), *statements, *shown]

    def declare(self, kinds: list[str]) -> tuple[str, list[str]]:
        names = [f"${kind[-1]}{kinds[:index].count(kind)}" for index, kind in enumerate(kinds)]
        types = [TYPE_NAMES.get(kind[-1], "") + " " if self.chance(0.5) else "" for kind in kinds]
        return ", ".join(type + kind[:-1] + name for type, kind, name in zip(types, kinds, names)), names

    def function(self, opening: str, call: str, versions: int = 1, is_small: bool = False) -> list[Statement]:
        choices = [*"ifsao", *{kind: None for theme in self.themes for kind in theme.literals}]
        kinds = [("&" if self.chance(0.15) else "") + kind
                 for kind in self.random.sample(choices, self.random.randint(0, 4))]
        self.result = self.pick("iifsabo**")
        declared, names = self.declare(kinds)
        returns = f": {TYPE_NAMES[self.result]}" if self.chance(0.5) else ""
        closing = f"return {self.expression(self.result, 1)}; }}"
        if self.callees and self.chance(0.8):
            self.calls_left = 1
            closing = f"$m = {self.call(self.callees[-1].result, 0, self.callees[-1:])}; {closing}"
        functions = [Statement(f"{opening}({declared}){returns} {{", self.body(names, closing, is_small), closing, True)
                     for _ in range(versions)]
        self.callees.append(Callee(call, kinds, self.result))
        self.result = ""
        return functions

    def generator(self) -> list[Statement]:
        name = f"numbers{self.seed}"
        self.is_generator = True
        generator = Statement(f"function {name}($i0) {{", self.body(["$i0"], ""), "yield $i0; }", True)
        self.is_generator = False
        self.generators.append(name)
        return [generator, Statement(f"try {{ foreach ({name}(2) as $k => $m) dump($k, $m); }} {CATCH}")]

    def classes(self) -> list[Statement]:
        upper, lower = f"Upper{self.seed}", f"Lower{self.seed}"
        self.has_this = True
        first, *overrides = self.function("function work", f"($turn ? new {upper} : new {lower})->work",
                                          self.random.choice([1, 1, 2]))
        self.has_this = False
        return [Statement(f"class {upper} extends {self.pick(['Base', 'Child'])} {{", [first], "}", True),
                Statement(f"class {lower} extends {upper} {{", overrides, "}", True)]

    def top_level(self) -> Statement:
        return Statement("try {", self.body([], ""), f"}} {CATCH}")

    def argument(self, name: str) -> str:
        first, second = (self.first_value(f"${self.pick(KINDS)}" if self.chance(self.surprise) else name)
                         for _ in range(2))
        return first if self.chance(0.4) else f"$turn ? {first} : {second}"

    def calls(self) -> Statement:
        """Calls the last function twice, so that it also runs with its sites filled."""
        callee, runner = self.callees[-1], f"run{self.seed}"
        names = [f"${kind[-1]}_" for kind in callee.parameters]
        starts = "".join(f"{name} = {self.argument(name)}; " for name in names)
        start = f"in_fiber({runner}(...), $turn);" if FIBERS in self.themes else f"{runner}($turn);"
        return Statement(f"function {runner}($turn) {{ {starts}dump({callee.call}({', '.join(names)})); }}\n"
                         f"for ($turn = (int) is_training(); $turn < 2; $turn++) try {{ {start} }} {CATCH}")

    def program(self) -> Statement:
        form = self.random.choices(["function", "two", "chain", "method", "generator", "top"], [10, 1, 3, 4, 2, 1])[0]
        parts = self.generator() if form == "generator" else self.classes() if form == "method" else []
        count = {"function": 1, "two": 2, "chain": 3, "generator": self.random.randrange(2)}.get(form, 0)
        for number in range(count):
            name = f"f{self.seed}_{number}"
            parts += self.function(f"function {name}", name, is_small=form == "chain" and number < count - 1)
        parts += [self.calls()] if self.callees else [self.top_level()] if form == "top" else []
        closing = f'echo free_ids(), "{ending(self.seed)}";'
        return Statement(f"Base::$shared = []; // program {self.seed}", parts, closing)


def ending(seed: int) -> str:
    return f"<end {seed}>"


def prelude(chooser: random.Random, features: list[Feature]) -> str:
    members = ("".join(each.in_base for each in features), "".join(each.in_child for each in features))
    handler = chooser.choice(HANDLERS) if CALLBACKS in features else None
    return "\n".join([
        "<?php", NAMESPACE if chooser.random() < 0.3 else "", PRELUDE, CLASSES % members,
        "function mark($object) { return %s; }" % ("spl_object_id($object)" if IDS in features else "''"),
        *(each.declarations for each in features),
        "" if handler is None else
        'set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\\n"; %s });' % handler])


def generate(seeds: range) -> Statement:
    """One file. Its first seed chooses the features, since hazards hold for a whole file."""
    chooser = random.Random(seeds.start)
    hazards = HAZARDS[seeds.start % len(HAZARDS)]
    features = [STALE_VALUES, *chooser.sample(ORDINARY, len(ORDINARY) // 2 + 1), *hazards]
    programs = [Writer(seed, features).program() for seed in seeds]
    # Objects in cycles are destructed at a time that depends on the collector, so destructors are silent at the end.
    return Statement(prelude(chooser, features), programs, "const IS_OVER = true;", True)
