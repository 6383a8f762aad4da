"""Makes a program of several files from a seed."""

import itertools
import random
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from string import Template
from textwrap import indent

import idioms
from idioms import Idiom

HEADER = "api.h"
SOURCES = ["kernels.cu", "solver.cu", "host.cpp"]
DEEPEST_BLOCK = 2
# Stands ahead of each statement until its file is complete.
LABEL = re.compile(r"`(\d+)`")

Position = tuple[str, int]


@dataclass
class Program:
    seed: int
    # The text by name, with each header ahead of the files that include it.
    files: dict[str, str]
    # For each site, where a finding about it may stand: its line, and that of a macro around it.
    sites: dict[int, list[Position]]
    option_count: int
    # The numbers of the statements that it holds, with each ahead of those inside it.
    statements: list[int]


@dataclass
class Function:
    number: int
    file: str
    body: str = ""
    caller_files: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        return f"step_{self.number}"

    @property
    def is_static(self) -> bool:
        return self.file != HEADER and self.caller_files == {self.file}

    @property
    def signature(self) -> str:
        linkage = "inline " if self.file == HEADER else "static " if self.is_static else ""
        return f"{linkage}void {self.name}()"


@dataclass(frozen=True)
class Scope:
    function: Function
    depth: int = 0
    in_loop: bool = False


def kernel_of(file: str) -> str:
    return file.removesuffix(".cu") + "_kernel"


def positions_of(pattern: str, files: dict[str, str]) -> list[Position]:
    return [
        (name, number)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if re.search(pattern, line)
    ]


class Generator:
    def __init__(self, seed: int, omitted: Collection[int]) -> None:
        self.seed = seed
        self.omitted = omitted
        self.random = random.Random(seed)
        self.numbers = itertools.count(1)
        self.statement_numbers = itertools.count()
        self.option_count = 1
        # The name that each definition was given.
        self.definitions: dict[str, str] = {}
        # For each site, the name of the macro or function that its statement hands its number to.
        self.site_holders: dict[int, str] = {}

        # Programs differ in their habits. If all mixed everything, nearly every site would be
        # uncovered on one path and lead to a living handler on another.
        self.actions = self.random.choice(
            [idioms.ENDING_ACTIONS, idioms.LIVING_ACTIONS, idioms.LIVING_ACTIONS]
        ) + self.random.choice([[], idioms.ENDING_ACTIONS])
        self.read_rate = self.random.choice([0.15, 0.4, 0.7])
        self.gate_rate = self.random.choice([0, 0.25, 0.6])

        files = self.random.choices([HEADER, *SOURCES], [1, 3, 2, 2], k=self.random.randint(3, 7))
        self.functions = [Function(number, file) for number, file in enumerate(files)]

    def chance(self, rate: float) -> bool:
        return self.random.random() < rate

    # ---- Filling in idioms ----

    def option(self) -> str:
        self.option_count += 1
        return f"option[{self.option_count - 1}]"

    def fill(self, text: str, **values: str) -> str:
        """Put the values in, and give a condition an option of its own."""
        text = text.replace("$if", self.random.choice(idioms.CONDITIONS))
        if "$option" in text:
            values["option"] = self.option()
        return Template(text).substitute(values)

    def define(self, idiom: Idiom, action: str, gate: str) -> str:
        """The name of the idiom's definition. Equal definitions are shared among their uses."""
        text = Template(idiom.definition).safe_substitute(act=f"puts(what); {action}", gate=gate)
        return self.definitions.setdefault(text, f"{idiom.name}_{len(self.definitions)}")

    def use(self, choices: list[Idiom], **values: str) -> str:
        idiom = self.random.choice(choices)
        actions = [action.code for action in self.actions if idiom.place in action.places]
        action = self.random.choice(actions)
        gate = self.random.choice(idioms.GATES)
        name = self.define(idiom, action, gate) if idiom.definition else ""
        if "site" in values:
            self.site_holders[int(values["site"])] = name

        what = f'"handler {next(self.numbers)}"'
        act = f"puts({what}); {action}".strip()
        return self.fill(idiom.use, name=name, what=what, act=act, gate=gate, **values)

    # ---- Statements ----

    def sequence(self, statements: list[str]) -> str:
        """Omitted statements are made too, so that the rest of the program stays as it is."""
        numbered = [(next(self.statement_numbers), text) for text in statements]
        return "\n".join(f"`{n}`{text}" for n, text in numbered if n not in self.omitted)

    def check(self, status: str) -> str:
        is_gated = self.chance(self.gate_rate)
        return self.use(idioms.GATED_CHECKS if is_gated else idioms.CHECKS, it=status)

    def read(self, _: Scope) -> str:
        if self.chance(0.4):
            return self.check(self.random.choice(idioms.LAST_ERRORS))
        return self.use(idioms.GATED_READS if self.chance(self.gate_rate) else idioms.READS)

    def perhaps_wrapped(self, statement: str) -> str:
        if self.chance(0.12):
            return self.use(idioms.WRAPPERS, it=statement.removesuffix(";"))
        return statement

    def perhaps_read_after(self, statement: str, scope: Scope) -> str:
        if not self.chance(self.read_rate):
            return statement

        between = [self.use(idioms.FILLERS)] if self.chance(0.3) else []
        return self.sequence([statement, *between, self.read(scope)])

    def site(self, scope: Scope) -> str:
        site = str(next(self.numbers))
        file = scope.function.file
        if file.endswith(".cu") and self.chance(0.6):
            launch = self.use(idioms.LAUNCHES, site=site, kernel=kernel_of(file))
            statement = self.perhaps_wrapped(launch)
        elif self.chance(0.2):
            statement = self.check(self.use(idioms.CALLS, site=site))
        elif self.chance(0.15):
            statement = self.use(idioms.DROPPED_CALLS, site=site)
        else:
            statement = self.perhaps_wrapped(self.use(idioms.CALLS, site=site) + ";")

        statement += f" // site {site}"

        # Half of the time, a function leaves the read to its callers.
        if scope.function.number > 0 and self.chance(0.5):
            return statement
        return self.perhaps_read_after(statement, scope)

    def call_of(self, callee: Function, scope: Scope) -> str:
        callee.caller_files.add(scope.function.file)
        if callee.number <= scope.function.number:
            statement = f"if ({self.option()}-- > 0) {callee.name}();"
        else:
            statement = self.perhaps_wrapped(f"{callee.name}();")
        return self.perhaps_read_after(statement, scope)

    def call(self, scope: Scope) -> str:
        later = self.functions[scope.function.number + 1 :]
        if self.chance(0.2):
            return self.call_of(self.random.choice(self.functions), scope)
        return self.call_of(self.random.choice(later), scope) if later else self.site(scope)

    def departure(self, scope: Scope) -> str:
        leaves_loop = scope.in_loop and self.chance(0.7)
        return self.use(idioms.LOOP_DEPARTURES if leaves_loop else idioms.DEPARTURES)

    def compound(self, scope: Scope) -> str:
        shape, in_loop = self.random.choices(
            [
                (self.random.choice(idioms.BRANCHES), scope.in_loop),
                (self.random.choice(idioms.LOOPS), True),
                (idioms.LAMBDA, False),
            ],
            [6, 4, 1],
        )[0]
        inner = Scope(scope.function, scope.depth + 1, in_loop)
        gate = self.random.choice(idioms.GATES)
        text = self.fill(shape, gate=gate, unique=str(next(self.numbers)))
        return re.sub("@", lambda _: indent(self.block(inner), "    "), text)

    def statement(self, scope: Scope) -> str:
        kinds: list[tuple[Callable[[Scope], str], float]] = [
            (self.site, 10),
            (self.call, 2),
            (self.read, 2 * self.read_rate),
            (self.departure, 1.5),
            (self.compound, 3 if scope.depth < DEEPEST_BLOCK else 0),
            (lambda _: self.use(idioms.CLEARS), 1.2),
            (lambda _: self.use(idioms.FILLERS), 1.5),
        ]
        makers, weights = zip(*kinds, strict=True)
        maker: Callable[[Scope], str] = self.random.choices(makers, weights)[0]
        return maker(scope)

    def block(self, scope: Scope, *required: str) -> str:
        count = self.random.randint(1, 2 if scope.depth else 4)
        statements = [self.statement(scope) for _ in range(count)] + list(required)
        self.random.shuffle(statements)
        if self.chance(0.08):
            statements.insert(self.random.randint(0, 1), self.use(idioms.GUARDS))
        return self.sequence(statements)

    # ---- Functions and files ----

    def write_functions(self) -> None:
        """Each function but the first gets a caller ahead of it, so that all can be reached."""
        callers = {
            callee.number: self.random.randrange(max(0, callee.number - 2), callee.number)
            for callee in self.functions[1:]
        }
        self.functions[0].caller_files.add("main.cpp")

        for function in self.functions:
            scope = Scope(function)
            calls = [
                self.call_of(self.functions[callee], scope)
                for callee, caller in callers.items()
                if caller == function.number
            ]
            is_thin_wrapper = calls and self.chance(0.3)
            function.body = self.sequence(calls) if is_thin_wrapper else self.block(scope, *calls)

    def drop_unreachable_functions(self) -> None:
        reached = self.functions[:1]
        for caller in reached:
            reached += [
                callee
                for callee in self.functions
                if f"{callee.name}()" in caller.body and callee not in reached
            ]
        self.functions = [function for function in self.functions if function in reached]

    def file(self, name: str) -> str:
        own = [function for function in self.functions if function.file == name]
        bodies = [f"{f.signature} {{\n{indent(f.body, '    ')}\n}}" for f in own]
        if name == HEADER:
            lines = ["#pragma once", '#include "checks.h"']
            lines += [f"{f.signature};" for f in self.functions if not f.is_static]
        else:
            lines = [f'#include "{HEADER}"']
            lines += [f"{f.signature};" for f in own if f.is_static]

        if any("cub::" in body for body in bodies):
            lines.insert(1, "#include <cub/cub.cuh>")
        if name.endswith(".cu"):
            lines.append(f"__global__ void {kernel_of(name)}(int) {{}}")
        return LABEL.sub("", "\n".join(lines + bodies)) + "\n"

    def program(self) -> Program:
        self.write_functions()
        self.drop_unreachable_functions()
        code = "\n".join(function.body for function in self.functions)

        definitions = [
            text.replace("$name", name)
            for text, name in self.definitions.items()
            if re.search(rf"\b{name}\b", code)
        ]
        files = {"checks.h": "\n".join([idioms.PRELUDE, *definitions]) + "\n"}
        for name in [HEADER, *SOURCES]:
            if name == HEADER or any(function.file == name for function in self.functions):
                files[name] = self.file(name)
        files["main.cpp"] = idioms.MAIN + "\n"

        sites = {
            site: positions_of(rf"// site {site}$", files)
            + positions_of(rf"#define {holder}\(", files)
            for site, holder in self.site_holders.items()
        }
        statements = [int(number) for number in LABEL.findall(code)]
        return Program(self.seed, files, sites, self.option_count, statements)


def generate(seed: int, omitted: Collection[int] = ()) -> Program:
    return Generator(seed, omitted).program()
