"""Rewrites the C that mypyc makes of the engine, so that it runs faster.

mypyc compiles each function as if anything might happen in the functions that it calls. Here the whole engine is in
one file, so what they do can be read off. Each rewrite changes only text that it recognises, and leaves the rest as it
is. docs/install.md lists them, with what each relies on, and says how to build without them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

FUNCTION = re.compile(r"\n(\w+ \*?(CPyDef_\w+)\((.*)\)[ \n]\{\n)((?:[^}].*\n)*+)\}")
CALL = re.compile(r"(?<![\w.])([\w.]++)\(")
VIRTUAL_CALL = re.compile(r"CPY_GET_METHOD\(.*/\* (\w+) \*/")
VARIABLE = re.compile(r"\bcpy_r_\w+")

# Calls that neither fail nor take anything out of a field or a list.
INERT = re.compile(
    r"likely|unlikely|offsetof|Py_TYPE|Py\w+_Check|PyErr_Occurred|CPy_(AddTraceback|Unreachable)"
    r"|(CPy|CPyTagged|VEC_I64|VEC_U8)_X?(INCREF|DECREF|DecRef)"
)
# Calls that may fail, but take nothing out either.
HARMLESS = re.compile(
    r"PyErr_Set\w+|CPy_(TypeError\w*|AttributeError|NoErrOccurred|TypeCheck)|CPyError_\w+|C?Py(Long|Tagged|Int64|UInt8)_\w+"
    r"|C?PyDict_\w+|C?PyList_(Get\w+|New|Append|Insert|Index|Copy|Set\w+Unsafe)|CPySequence_Concat|PySequence_Contains"
    r"|PyObject_TypeCheck|CPyStr_\w+|PyTuple_\w+|Vec\w+Api\.(alloc|append|box|slice|extend_vec)|CPY_GET_METHOD"
    r"|tp_alloc|Py_DECREF"
)

HELPERS = Path(__file__).with_suffix(".h")
WRITTEN_IN_C = {
    "CPyDef_cache___fetch_parts": " fetch_parts(cpy_r_thing); return 1;\n",
    "CPyDef_cache___fetch_span": " fetch_span(cpy_r_values, cpy_r_first, cpy_r_last); return 1;\n",
}


def tuned(code: str) -> str:
    bodies = {name: _unboxed(_without_checks_of_fields(body)) for _, name, _, body in FUNCTION.findall(code)}
    calls = {name: _calls_in(body, bodies) for name, body in bodies.items()}
    sure, dropped = _never_failing(calls), _dropped_by(bodies, calls)
    places: dict[str, int] = {}

    def rewritten(function: re.Match[str]) -> str:
        head, name, arguments, _ = function.groups()
        body = WRITTEN_IN_C.get(name, bodies[name])
        if not name.endswith("__top_level__"):
            body = _with_loans(_without_checks_of_calls(body, sure), arguments, dropped[name])
            head = f"inline {head}" if _length(body) <= LONGEST_INLINED else head
        return f"\n{head}{_with_cold_failures(body, places)}}}"

    code = FUNCTION.sub(rewritten, code)
    end_of_includes = code.index("\n", code.rindex("\n#include ") + 1)
    helpers = f"\n#define PLACES {', '.join(places)}\n{HELPERS.read_text('utf-8')}"
    return code[:end_of_includes] + helpers + code[end_of_includes:]


def _calls_in(body: str, functions: Iterable[str]) -> set[str]:
    """A call of a method that may be overridden counts as one of every method of that name."""
    methods = tuple(f"___{method}" for method in VIRTUAL_CALL.findall(body))
    overriding = {name for name in functions if name.endswith(methods)} if methods else set()
    return {call for call in set(CALL.findall(body)) if not INERT.fullmatch(call)} | overriding


# Checks that cannot fail.

UNSET_OBJECT = re.compile(r"if \(unlikely\(.*+\n +CPy_AttributeError\(.*\n +goto \w+;\n +\}")
UNSET_NUMBER = re.compile(
    r"if \(unlikely\((\w+) == -113\) && .*bitmap.*\n +PyErr_SetString\(PyExc_AttributeError.*\n +\}"
)
UNSET_CONSTANT = re.compile(
    r"if \(likely\(.*\)\) (goto \w+;)\n +PyErr_SetString\(PyExc_NameError, \"value for final name.*"
)
# A function that returns an i64 says that it has failed with -113, and its caller then asks whether it meant it.
MAY_HAVE_FAILED = re.compile(r"(cpy_r_\w+) = (\w+)(?:\.f0)? == -113;(?=\n +if \(unlikely\(\1\)\))")


def _without_checks_of_fields(body: str) -> str:
    """mypyc doubts every field of a class that can be pickled. The engine sets them all before it reads any."""
    numbers = set(UNSET_NUMBER.findall(body))
    body = UNSET_CONSTANT.sub(r"\1", body)
    return _trusting(UNSET_NUMBER.sub("", UNSET_OBJECT.sub("", body)), numbers)


def _without_checks_of_calls(body: str, sure: set[str]) -> str:
    return _trusting(
        body, {result for result, name in re.findall(r"(cpy_r_\w+) = (CPyDef_\w+)\(", body) if name in sure}
    )


def _trusting(body: str, numbers: set[str]) -> str:
    return MAY_HAVE_FAILED.sub(lambda check: f"{check[1]} = 0;" if check[2] in numbers else check[0], body)


def _never_failing(calls: dict[str, set[str]]) -> set[str]:
    sure: set[str] = set()
    while more := {name for name, called in calls.items() if name not in sure and called <= sure}:
        sure |= more
    return sure


# Numbers that need no box.

BOXED = re.compile(r"(cpy_r_\w+) = (?:PyLong_FromLongLong\((.*)\);|CPyStatics\[\d+\]; /\* (-?\d{1,18}) \*/)")
COPIED = re.compile(r"(cpy_r_\w+) = (cpy_r_\w+);")
UNBOXED = re.compile(r"(cpy_r_\w+) = CPyLong_AsInt64\((cpy_r_\w+)\);")


def _unboxed(body: str) -> str:
    """mypyc works out `tile if found else NONE` as a Python object, since its two sides differ in type."""
    if not BOXED.search(body) or not UNBOXED.search(body):
        return body
    lines = [line.strip() for line in body.splitlines()]
    numbers = set(re.findall(r"PyObject \*(cpy_r_\w+);", body))
    copies = []
    for line in lines:
        if copied := COPIED.fullmatch(line):
            copies.append(set(copied.groups()))
        elif not (BOXED.fullmatch(line) or UNBOXED.fullmatch(line) or COUNTED.fullmatch(line) or DECLARED.match(line)):
            numbers.difference_update(VARIABLE.findall(line))
    while mixed := [pair for pair in copies if pair & numbers and not pair <= numbers]:
        numbers.difference_update(*mixed)

    def rewritten(line: str) -> str:
        if numbers.isdisjoint(VARIABLE.findall(line)):
            return line
        line = BOXED.sub(r"\1 = \2\3;", UNBOXED.sub(r"\1 = \2;", line))
        return COUNTED.sub(";", line).replace("PyObject *", "int64_t ")

    sure = {result for result, box in UNBOXED.findall(body) if box in numbers}
    return _trusting("".join(f" {rewritten(line)}\n" for line in lines), sure)


# References that need not be counted.

ITEMS = "[]"  # among the names of fields, it stands for the items of any list
OVERWRITTEN = re.compile(r"DECREF\(\(\(\w+ \*\)(\w+)\)->(\w+)\);")
COUNTED = re.compile(r"(?:CPy|VEC_I64|VEC_U8)_X?(?:INCREF|DECREF|DecRef)\((cpy_r_\w+)\);")
DECLARED = re.compile(r"(PyObject \*|VecI64 |VecU8 )(cpy_r_\w+)(?=[;,]|$)")
ASSIGNED = re.compile(r"(cpy_r_\w+) = (.*?);(?: /\*.*\*/)?")
EVERLASTING = re.compile(r"NULL|Py_None|\(PyObject \*\)&_Py_NoneStruct|CPyStatic_\w+|CPyStatics\[\d+\]")
FIELD = re.compile(r"\(\(\w+ \*\)(cpy_r_\w+)\)->(\w+)")
INDEXED = re.compile(r"(CPyList_GetItem(?:Short|Int64)?)(?:Borrow)?\((cpy_r_\w+)(,.*)")
ITERATED = re.compile(r"\(CPyPtr\)\(\(CPyPtr\)(cpy_r_\w+) \+ offsetof\(PyListObject, ob_item\)\)")
# The uses of a variable that keep no reference to it.
LOOKED_AT = re.compile(
    r"cpy_r_\w+(\)->|\.len\b|\.items\b| \+ offsetof| [=!]= (cpy_r_\w+)?)"
    r"|\b(CPyDef_\w+|CPY_GET_METHOD|Py_TYPE|Py\w+_Check|PyObject_TypeCheck|CPy_TypeError\w*|C?PyDict_\w+"
    r"|C?PyList_(GetItem\w*|Append|Insert|Index|Remove)|PySequence_Contains)\(.*"
)
TAKE_REFERENCE = {"PyObject *": "Py_XINCREF", "VecI64 ": "VEC_I64_INCREF", "VecU8 ": "VEC_U8_INCREF"}


def _dropped_by(bodies: dict[str, str], calls: dict[str, set[str]]) -> dict[str, set[str]]:
    """For each function, the fields that may be overwritten while it runs, and ITEMS if a list may lose any.

    What `__init__` does to its own new object is nothing to its callers.
    """
    stores = {name: OVERWRITTEN.findall(body) for name, body in bodies.items()}
    dropped = {
        name: {field for owner, field in found if owner != "cpy_r_self" or not name.endswith("__init__")}
        for name, found in stores.items()
    }
    anything = {ITEMS}.union(*dropped.values())
    for name, called in calls.items():
        if not all(call in bodies or HARMLESS.fullmatch(call) for call in called):
            dropped[name] = set(anything)
    while growing := [
        (name, call)
        for name, called in calls.items()
        for call in called
        if call in bodies and not dropped[call] <= dropped[name]
    ]:
        for name, call in growing:
            dropped[name] |= dropped[call]
    return {name: dropped[name] | {field for _, field in stores[name]} for name in bodies}


def _with_loans(body: str, arguments: str, dropped: set[str]) -> str:
    """A variable counts no references if all that it holds is sure to outlive the call."""
    if not COUNTED.search(body):
        return body
    lines = [line.strip() for line in body.splitlines()]
    types = {name: kind for kind, name in DECLARED.findall(f"{arguments};{body}")}
    lent = _lent([line for line in lines if "cpy_r_" in line], set(types), set(VARIABLE.findall(arguments)), dropped)
    kept = []
    for line in lines:
        if "cpy_r_" not in line:
            pass
        elif (counted := COUNTED.fullmatch(line)) and counted[1] in lent:
            line = ";"
        elif line.startswith("return ") and (returned := line[len("return ") : -1]) in lent:
            line = f"{{ {TAKE_REFERENCE[types[returned]]}({returned}); {line} }}"
        elif (assigned := ASSIGNED.fullmatch(line)) and assigned[1] in lent:
            line = INDEXED.sub(r"\1Borrow(\2\3", line)
        kept.append(f" {line}\n")
    return "".join(kept)


def _lent(lines: list[str], variables: set[str], arguments: set[str], dropped: set[str]) -> set[str]:
    """Those that hold only arguments, constants, or what is found in these and stays there; and that are not stored."""
    owning: set[str] = set()
    copies: dict[str, set[str]] = defaultdict(set)  # a reference passes along a copy, so both ends count or neither
    holders: dict[str, set[str]] = defaultdict(set)  # in which each is found
    iterated = ""
    for line in lines:
        if COUNTED.fullmatch(line) or DECLARED.match(line) or line.startswith("return cpy_r_"):
            continue
        assigned = ASSIGNED.fullmatch(line)
        name, value = assigned.groups() if assigned else ("", line)
        if found := ITERATED.fullmatch(value):
            iterated = found[1]
        elif "ob_item" in value:
            iterated = ""
        if name in variables:
            arguments.discard(name)  # it may let go of what the caller gave
            if value in variables:
                copies[name].add(value)
                copies[value].add(name)
                continue
            if (found := FIELD.fullmatch(value)) and found[2] not in dropped:
                holders[name].add(found[1])
            elif (found := INDEXED.fullmatch(value)) and ITEMS not in dropped:
                holders[name].add(found[2])
            elif value.startswith("*(PyObject * *)") and iterated and ITEMS not in dropped:
                holders[name].add(iterated)
            elif not EVERLASTING.fullmatch(value):
                owning.add(name)
        owning.update(VARIABLE.findall(LOOKED_AT.sub("", value)))
    lent = variables - owning
    while doubtful := {name for name in lent if not (copies[name] <= lent and holders[name] - arguments <= lent)}:
        lent -= doubtful
    return lent


# Inlining, and keeping failures out of the way.

LONGEST_INLINED = 60  # statements
STATEMENT = re.compile(r"= (?!cpy_r_\w+;|-?\d+;|PyErr_Occurred|\(CPyPtr\)|NULL)")
TRACED = re.compile(r'CPy_(Add|TypeError)Traceback\(("[^"]*", "[^"]*", -?\d+), (\w+)')
IN_RANGE = re.compile(r"((cpy_r_\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n +if )\(\2\)")


def _length(body: str) -> int:
    return len(STATEMENT.findall(body))


def _with_cold_failures(body: str, places: dict[str, int]) -> str:
    """Each failure becomes a short call that the C compiler knows to be rare. Tracebacks say what they did."""

    def traced(call: re.Match[str]) -> str:
        at = places.setdefault(f"{{{call[2]}, &{call[3]}}}", len(places))
        return f"{'fail_at' if call[1] == 'Add' else 'fail_type_at'}({at}"

    body = TRACED.sub(traced, body).replace("PyErr_SetNone(PyExc_IndexError)", "fail_index()")
    return IN_RANGE.sub(r"\1(likely(\2))", body).replace("PyErr_Occurred()", "failure()")
