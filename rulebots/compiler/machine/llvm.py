"""An IR module as LLVM's assembly text. This is where each instruction gets its meaning.

Every function takes two pointers before its parameters: the values of the module's symbols, and the variables of this
one call. So the code has no state of its own. It returns whether it is done, and then its results. If it hands back
instead, the variable "excuse" says why.
"""

import struct
from collections import Counter
from collections.abc import Iterable
from typing import Any

from rulebots.compiler.ir import (
    HANDED_BACK,
    Block,
    Function,
    Instruction,
    Kind,
    Module,
    Operand,
    Symbol,
    Temp,
    kind_of,
)

ENTRY = "entry"


_MOST_SELECTED = 8  # a chain of selects takes a step for each choice
_TYPES: dict[Kind, str] = {int: "i64", float: "double", bool: "i1"}
_ON_INTS = {
    **{name: name for name in ("add", "sub", "mul", "and", "or", "xor")},
    "add safely": "add nsw",
    "quotient": "sdiv",
    "remainder": "srem",
    "lshift": "shl",
    "rshift": "ashr",
    **{name: f"icmp s{name}" for name in ("lt", "le", "gt", "ge")},
    "eq": "icmp eq",
    "ne": "icmp ne",
    "below": "icmp ult",
}
_ON_FLOATS = {  # with no flags, so LLVM neither reorders nor fuses them
    "add": "fadd",
    "sub": "fsub",
    "mul": "fmul",
    "truediv": "fdiv",
    "ne": "fcmp une",
    **{name: f"fcmp o{name}" for name in ("lt", "le", "gt", "ge", "eq")},
}
_CONVERSIONS = {(bool, int): "zext", (bool, float): "uitofp", (int, float): "sitofp", (float, int): "fptosi"}
_EXACT_EVERYWHERE = ("sqrt", "fabs", "floor", "ceil", "trunc", "rint", "copysign")
"""LLVM may work these out for itself. With the rest, such as `pow`, its last bit could differ from the C library's."""


def assembly(module: Module) -> str:
    writer = _Writer(module)
    functions = [writer.function(function) for function in module.functions.values()]
    return "\n".join([*functions, writer.entry(), *writer.declarations, *writer.metadata])


def _results(function: Function) -> str:
    return f"{{{', '.join(['i1', *(_TYPES[kind] for kind in function.results)])}}}"


class _Writer:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.slots = {symbol: slot for slot, symbol in enumerate(module.symbols)}
        self.declarations: dict[str, None] = {}
        self.metadata = ["!0 = !{}", '!1 = !{!"memory"}', '!2 = !{!"branch_weights", i32 2000, i32 1}']
        self._groups: dict[str, int] = {"": 1}
        self._tags: dict[str, int] = {}
        self._lines: list[str] = []
        self._count = 0
        self._excuses: dict[Operand, str] = {}
        instructions = [each for f in module.functions.values() for b in f.blocks for each in b.instructions]
        self._called = Counter(each.detail.name for each in instructions if isinstance(each.detail, Function))
        named = (str(each.detail) for each in instructions if each.op in ("get", "set", "mirror"))
        self._variables = list(dict.fromkeys(["settings", "excuse", *named]))
        self._mirrors = {each.operands[0]: str(each.detail) for each in instructions if each.op == "mirror"}

    def entry(self) -> str:
        """What Python calls, with the symbols, the settings and then the arguments."""
        function = self.module.entry
        parameters = "".join(f", {self.typed(parameter)}" for parameter in function.blocks[0].parameters)
        symbols = f"ptr readonly align 8 dereferenceable({8 * len(self.slots) + 8}) %symbols"
        self._lines, array = [], f"[{len(self._variables)} x i64]"
        self.line(f"%variables = alloca {array}")
        self.line(f"store {array} zeroinitializer, ptr %variables")
        self.line("store i64 %settings, ptr %variables")
        both = self.value(f'call {_results(function)} @"{function}"(ptr %symbols, ptr %variables{parameters})')
        self.line(f"br i1 {self.value(f'extractvalue {_results(function)} {both}, 0')}, label %done, label %gave_up")
        self._start("done")
        self.line(f"ret i64 {self.value(f'extractvalue {_results(function)} {both}, 1')}")
        self._start("gave_up")
        self._load_symbols(self._mirrors)
        for symbol, variable in self._mirrors.items():
            self.line(
                f"store i64 {self.value(self._expression('get', (), variable, int))}, ptr {self._pointer(symbol)}"
            )
        self.line(f"ret i64 {self.value(self._expression('get', (), 'excuse', int))}")
        return "\n".join([f"define i64 @{ENTRY}({symbols}, i64 %settings{parameters}) nounwind {{", *self._lines, "}"])

    def _load_symbols(self, symbols: Iterable[Any]) -> None:
        for symbol in symbols:
            place = self.value(f"getelementptr i64, ptr %symbols, i64 {self.slots[symbol]}")
            self.line(f"{self.operand(symbol)} = load i64, ptr {place}, !invariant.load !0")

    def function(self, function: Function) -> str:
        self._lines, self._excuses, self._count = [], {}, 0
        self._load_symbols(function.symbols)
        self.line("br label %b0")
        sources: dict[int, list[Block]] = {}
        for block in function.blocks:
            for target in block.targets:
                sources.setdefault(target, []).append(block)
        for block in function.blocks:
            self._block(function, block, sources.get(block.number, []))
        for excuse, label in self._excuses.items():
            self._start(label)
            if excuse:
                self._instruction(Instruction((), "set", (excuse,), "excuse"))
            self.line(f"ret {_results(function)} zeroinitializer")
        parameters = "".join(f", {self.typed(parameter)}" for parameter in function.blocks[0].parameters)
        inline = "alwaysinline" if function.is_inlined or self._called[function.name] <= 1 else "noinline"
        head = f'define internal {_results(function)} @"{function}"(ptr %symbols, ptr %variables{parameters})'
        return "\n".join([f"{head} nounwind {inline} {{", *self._lines, "}"])

    def _block(self, function: Function, block: Block, sources: list[Block]) -> None:
        self._start(f"b{block.number}")
        for index, parameter in enumerate(block.parameters if block.number else ()):
            ways = ", ".join(f"[{self.operand(each.operands[index])}, %end{each.number}]" for each in sources)
            definition = f"phi {_TYPES[parameter.kind]} {ways}" if ways else f"freeze {_TYPES[parameter.kind]} undef"
            self.line(f"{self.operand(parameter)} = {definition}")
        for instruction in block.instructions:
            self._instruction(instruction)
        self.line(f"br label %end{block.number}")  # checks split a block, and a phi names its last piece
        self._start(f"end{block.number}")
        if block.ending == "jump":
            self.line(f"br label %b{block.targets[0]}")
        elif block.ending == "branch":
            self.line(f"br {self.typed(block.operands[0])}, label %b{block.targets[0]}, label %b{block.targets[1]}")
        elif block.ending == "return":
            results = "undef"
            for index, operand in enumerate((True, *block.operands)):
                results = self.value(f"insertvalue {_results(function)} {results}, {self.typed(operand)}, {index}")
            self.line(f"ret {_results(function)} {results}")
        else:
            self._check("false", HANDED_BACK)
            self.line("unreachable")

    def _instruction(self, instruction: Instruction) -> None:
        results, op, operands, detail = instruction
        if isinstance(detail, Function):
            self._call(detail, operands, results)
        elif results:
            self.line(f"{self.operand(results[0])} = {self._expression(op, operands, detail, results[0].kind)}")
        elif op == "check":
            self._check(self.operand(operands[0]), operands[1])
        elif op == "set":
            self.line(f"store {self.typed(operands[0])}, ptr {self._variable(detail)}, {self._aliasing('variable')}")
        elif op == "store":
            self._store(detail, *operands)
        elif op != "mirror":  # which has the entry store a variable at a symbol's address, should it hand back
            self._in_bulk(op, *operands)

    def _expression(self, op: str, operands: tuple[Operand, ...], detail: str, kind: Kind) -> str:
        result = _TYPES[kind]
        match op:
            case "get":
                return f"load i64, ptr {self._variable(detail)}, {self._aliasing('variable')}"
            case "load":
                return self._load(result, detail, *operands)
            case "select":
                return f"select {self.listed(operands)}"
            case "pick":
                return self._pick(result, operands[0], operands[1:])
            case "bits":
                return f"bitcast {self.typed(operands[0])} to {result}"
            case "neg":
                return f"fneg {self.typed(operands[0])}"
            case "convert":  # a float that does not fit must give some int, and not poison all that follows
                conversion = _CONVERSIONS[kind_of(operands[0]), kind]
                return f"freeze {result} {self.value(f'{conversion} {self.typed(operands[0])} to {result}')}"
            case "math":
                name = f"llvm.{detail}.f64" if detail in _EXACT_EVERYWHERE else detail
                pure = "" if detail in _EXACT_EVERYWHERE else "nobuiltin nounwind willreturn memory(none)"
                self.declarations[f"declare double @{name}({', '.join(['double'] * len(operands))}) {pure}"] = None
                return f"call double @{name}({self.listed(operands)})"
            case "call entry":  # another module's, given as its address, its symbols and its settings
                code, symbols = map(self._pointer, operands[:2])
                return f"call i64 {code}(ptr {symbols}, {self.listed(operands[2:])})"
            case "add exactly" | "sub exactly" | "mul exactly":
                name = f"llvm.s{op.split()[0]}.with.overflow.i64"
                self.declarations[f"declare {{i64, i1}} @{name}(i64, i64)"] = None
                both = self.value(f"call {{i64, i1}} @{name}({self.listed(operands)})")
                overflows = self.value(f"extractvalue {{i64, i1}} {both}, 1")
                self._check(self.value(f"xor i1 {overflows}, true"), HANDED_BACK)
                return f"extractvalue {{i64, i1}} {both}, 0"
        a, b = operands
        return f"{(_ON_FLOATS if kind_of(a) is float else _ON_INTS)[op]} {self.typed(a)}, {self.operand(b)}"

    def _load(self, result: str, group: str, address: Operand, index: Operand, bits: Any = 64) -> str:
        place = f"ptr {self._cell(address, index, bits)}, {self._aliasing(group, bits)}"
        return (
            f"load {result}, {place}" if bits == 64 else f"sext i{bits} {self.value(f'load i{bits}, {place}')} to i64"
        )

    def _store(self, group: str, address: Operand, index: Operand, number: Operand, bits: Any = 64) -> None:
        cell = self.typed(number) if bits == 64 else f"i{bits} {self.value(f'trunc {self.typed(number)} to i{bits}')}"
        self.line(f"store {cell}, ptr {self._cell(address, index, bits)}, {self._aliasing(group, bits)}")

    def _pick(self, result: str, index: Operand, choices: tuple[Operand, ...]) -> str:
        if result != "i1" and not any(isinstance(choice, tuple) for choice in choices):
            name, array = f"@table{len(self.declarations)}", f"[{len(choices)} x {result}]"
            self.declarations[f"{name} = private unnamed_addr constant {array} [{self.listed(choices)}]"] = None
            return f"load {result}, ptr {self.value(f'getelementptr {result}, ptr {name}, {self.typed(index)}')}"
        if result != "i1" and len(choices) > _MOST_SELECTED:
            vector, lanes = f"<{len(choices)} x {result}>", "poison"
            for place, choice in enumerate(choices):
                lanes = self.value(f"insertelement {vector} {lanes}, {result} {self.operand(choice)}, i32 {place}")
            return f"freeze {result} {self.value(f'extractelement {vector} {lanes}, {self.typed(index)}')}"
        picked = self.operand(choices[0])
        for place, choice in enumerate(choices[1:], 1):
            is_it = self.value(f"icmp eq {self.typed(index)}, {place}")
            picked = self.value(f"select i1 {is_it}, {self.typed(choice)}, {result} {picked}")
        return f"freeze {result} {picked}"

    def _call(self, callee: Function, operands: tuple[Operand, ...], results: tuple[Temp, ...]) -> None:
        passed = "".join(f", {self.typed(operand)}" for operand in operands)
        all_ = self.value(f'call {_results(callee)} @"{callee}"(ptr %symbols, ptr %variables{passed})')
        if callee.may_hand_back:
            self._check(self.value(f"extractvalue {_results(callee)} {all_}, 0"), 0)  # it has set the excuse
        for index, result in enumerate(results, 1):
            self.line(f"{self.operand(result)} = extractvalue {_results(callee)} {all_}, {index}")

    def _in_bulk(self, op: str, first: Operand, second: Operand, size: Operand) -> None:
        """`copy` from an address to another, or `fill` an address with a byte."""
        if op == "copy":
            self.declarations["declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)"] = None
            source, target = self._pointer(first), self._pointer(second)
            self.line(f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, {self.typed(size)}, i1 false)")
        else:
            self.declarations["declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)"] = None
            target, byte = self._pointer(first), self.value(f"trunc {self.typed(second)} to i8")
            self.line(f"call void @llvm.memset.p0.i64(ptr {target}, i8 {byte}, {self.typed(size)}, i1 false)")

    def _check(self, flag: str, excuse: Operand) -> None:
        self._count += 1
        give_up = self._excuses.setdefault(excuse, f"give_up{len(self._excuses)}")
        self.line(f"br i1 {flag}, label %fine{self._count}, label %{give_up}, !prof !2")
        self._start(f"fine{self._count}")

    def _aliasing(self, group: str, bits: int = 64) -> str:
        """Memory of different groups never overlaps, except that "a" takes in "a/b". "constant" does not change."""
        if group == "constant":
            return "align 8, !invariant.load !0"
        if group not in self._tags:
            node = self._group(group)
            self._tags[group] = self._node(f"!{node}, !{node}, i64 0")
        return f"align {bits // 8}, !tbaa !{self._tags[group]}"

    def _group(self, group: str) -> int:
        if group not in self._groups:
            self._groups[group] = self._node(
                f'!"{len(self.metadata)}", !{self._group(group.rpartition("/")[0])}, i64 0'
            )
        return self._groups[group]

    def _node(self, text: str) -> int:
        self.metadata.append(f"!{len(self.metadata)} = !{{{text}}}")
        return len(self.metadata) - 1

    def _variable(self, name: str) -> str:
        return self.value(f"getelementptr i64, ptr %variables, i64 {self._variables.index(name)}")

    def _cell(self, address: Operand, index: Operand, bits: int = 64) -> str:
        return self.value(f"getelementptr i{bits}, ptr {self._pointer(address)}, {self.typed(index)}")

    def _pointer(self, address: Operand) -> str:
        return self.value(f"inttoptr {self.typed(address)} to ptr")

    def _start(self, label: str) -> None:
        self._lines.append(f"{label}:")

    def line(self, text: str) -> None:
        self._lines.append(f"  {text}")

    def value(self, expression: str) -> str:
        self._count += 1
        self.line(f"%v{self._count} = {expression}")
        return f"%v{self._count}"

    def operand(self, operand: Operand) -> str:
        if isinstance(operand, Temp):
            return f"%t{operand.number}"
        if isinstance(operand, Symbol):
            return f"%s{self.slots[operand]}"
        return f"0x{struct.pack('>d', operand).hex()}" if isinstance(operand, float) else str(operand).lower()

    def typed(self, operand: Operand) -> str:
        return f"{_TYPES[kind_of(operand)]} {self.operand(operand)}"

    def listed(self, operands: Iterable[Operand]) -> str:
        return ", ".join(map(self.typed, operands))
