"""Rewrites the C that mypyc makes of the engine, to mend a leak, to compile sooner and to run faster.

The first two rewrites are always made. HEGEMON_TUNING=0 leaves out the others, which are for speed.

- One reference is given back wherever Python hands in a `vec`. mypyc takes one too many, so that every copy of a game
  would leak.
- Imports, and the wrappers through which uncompiled Python calls in, are not optimised. They are two fifths of the C,
  and almost none of the running time.
- A number that is boxed only to be unboxed stays a number.
- Failures are moved out of the way, and short functions are inlined. Most of the C handles errors that almost never
  come.
- The function of sim/cache.py, which does nothing in Python, fetches memory ahead of its use. In a batch, a game has
  left the processor's cache by its next step.

No rewrite takes away a check that can fail, or a reference to anything but a number, and tracebacks stay the same. They
go by the text of one release of mypyc, and the build stops at any other text. To raise mypy's version, read each
rewrite against the new C and run tests/packaging.
"""

import importlib.metadata
import re
from pathlib import Path
from typing import NoReturn

MYPY = "2.5.0"
FUNCTION = re.compile(r"\n(\w+ \*?(CPyDef_\w+)\((.*)\)[ \n]\{\n)((?:[^}\n].*\n)*+)\}")  # one of the engine's own


def rewritten(code: str, for_speed: bool) -> str:
    if (found := importlib.metadata.version("mypy")) != MYPY:
        raise SystemExit(
            f"error: Hegemon's engine needs mypy {MYPY} to be compiled, and this build has {found}. "
            f"Leave out pip's --no-build-isolation, or install mypy=={MYPY}."
        )
    _expect(FUNCTION, r"(?m)^(?!static)\w.*\bCPyDef_\w+\(.*\)\s\{$", code, "functions")
    code = _without_leaks(code)
    return _unoptimised_where_seldom_run(_faster(code) if for_speed else code)


def _expect(pattern: re.Pattern[str], sign: str, code: str, what: str, hint: str = "") -> None:
    """The sign is a looser pattern. There is one at least, and the strict one matches as often."""
    known, present = len(pattern.findall(code)), len(re.findall(sign, code))
    if known != present or not present:
        _stop(f"{known} of {present} {what} have the form that it knows", hint)


def _stop(reason: str, hint: str = "") -> NoReturn:
    raise SystemExit(
        f"error: Hegemon is not built, since mypyc's C is not what buildtools/rewrite_c.py expects: {reason}. "
        f"Please report this, with your Python's version. {hint}"
    )


# A leak.

UNBOXED_VEC = re.compile(r" (\w+) = Vec(\w+)Api\.unbox\(\w+(?:, .*)?\);")


def _without_leaks(code: str) -> str:
    """Where Python hands a vec in, mypyc takes the unboxed one for borrowed. It is owned, and would never be freed."""
    wrappers = FUNCTION.sub("", code)
    _expect(UNBOXED_VEC, r"\bunbox\(", wrappers, "unboxings of a vec")
    if re.search(r"VEC_\w+_DECREF\((arg_\w+|tmp)\)", wrappers):
        _stop("it frees an unboxed vec by itself")

    def mended(found: re.Match[str]) -> str:
        return found[0] if found[1] else f"{found[0]} VEC_{found[6].upper()}_DECREF({found[5]});"

    return re.sub(f"{FUNCTION.pattern}|{UNBOXED_VEC.pattern}", mended, code)


# Two fifths of the C runs only on import, or when uncompiled Python calls in or reads a field.

SELDOM_RUN = re.compile(
    r"^(?=\w)(?=[^\n(=]*\b(CPyDef_\w+_top_level__|CPyGlobalsInit|CPy(Init|Exec|Py_)\w+)\([^;\n]*$|\w+\(.*\*closure\)$)",
    re.MULTILINE,
)
UNOPTIMISED = """#if defined(__clang__)
#define UNOPTIMISED __attribute__((optnone))
#elif defined(__GNUC__)
#define UNOPTIMISED __attribute__((optimize("O0")))
#else
#define UNOPTIMISED
#endif
"""


def _unoptimised_where_seldom_run(code: str) -> str:
    code = SELDOM_RUN.sub("UNOPTIMISED ", code)
    for kind in ("_top_level__", "CPyGlobalsInit", "CPyPy_", r"\*closure"):
        if not re.search(f"\nUNOPTIMISED .*{kind}", code):
            _stop(f"no function's heading matches {kind}")
    return UNOPTIMISED + code


# Speed.

HEADER = Path(__file__).with_suffix(".h")
WITHOUT = "HEGEMON_TUNING=0 builds a slower engine, without this rewrite."
WRITTEN_IN_C = {
    "fetch_parts": ("PyObject *cpy_r_thing", " fetch_parts(cpy_r_thing); return 1;\n"),
}
LONGEST_INLINED = 72  # statements
STATEMENT = re.compile(r"= (?!cpy_r_\w+;|-?\d+;|PyErr_Occurred|\(CPyPtr\)|NULL)")


def _faster(code: str) -> str:
    _expect(TRACED, r"\bCPy_(\w+Traceback|AttributeError)\(", code, "failures", WITHOUT)
    _expect(UNBOXED, r"\bcpy_r_\w+ = CPyLong_AsInt64\(cpy_r_", code, "unboxings of a number", WITHOUT)
    for what, pattern in {"boxing": BOXED, "check of an index": IN_RANGE, "check of a number": MAY_HAVE_FAILED}.items():
        if not pattern.search(code):
            _stop(f"no {what} has the form that it knows", WITHOUT)
    places: dict[str, int] = {}
    unwritten = dict(WRITTEN_IN_C)

    def faster(function: re.Match[str]) -> str:
        head, name, arguments, body = function.groups()
        short_name = name.partition("cache___")[2]
        if short_name in unwritten and unwritten[short_name][0] == arguments:
            body = unwritten.pop(short_name)[1]
        body = _unboxed(body)
        if len(STATEMENT.findall(body)) <= LONGEST_INLINED and not name.endswith("__top_level__"):
            head = f"inline {head}"
        return f"\n{head}{_with_cold_failures(body, places)}}}"

    code = FUNCTION.sub(faster, code)
    if unwritten:
        _stop(f"sim/cache.py has no {' or '.join(unwritten)} with the arguments that it knows", WITHOUT)
    end_of_includes = code.index("\n", code.rindex("\n#include ") + 1)
    header = f"\n#define PLACES {', '.join(places)}\n{HEADER.read_text('utf-8')}"
    return code[:end_of_includes] + header + code[end_of_includes:]


# Numbers that need no box.

VARIABLE = re.compile(r"\bcpy_r_\w+")
DECLARED = re.compile(r"PyObject \*(cpy_r_\w+);")
BOXED = re.compile(r"(cpy_r_\w+) = (?:PyLong_FromLongLong\((.*)\);|CPyStatics\[\d+\]; /\* (-?\d{1,18}) \*/)")
COPIED = re.compile(r"(cpy_r_\w+) = (cpy_r_\w+);")
COUNTED = re.compile(r"CPy_X?(?:INCREF|DECREF|DecRef)\(cpy_r_\w+\);")
UNBOXED = re.compile(r"(cpy_r_\w+) = CPyLong_AsInt64\((cpy_r_\w+)\);")
# A function that returns an i64 says that it has failed with -113, and its caller then asks whether it meant it.
MAY_HAVE_FAILED = re.compile(r"(cpy_r_\w+) = (\w+) == -113;(?=\n +if \(unlikely\(\1\)\))")


def _unboxed(body: str) -> str:
    """mypyc works out `tile if found else NONE` as a Python object, since its two sides differ in type.

    A variable that stands in any line but the few forms above keeps its box.
    """
    if not BOXED.search(body) or not UNBOXED.search(body):
        return body
    lines = [line.strip() for line in body.splitlines()]
    numbers = set(DECLARED.findall(body))
    copies = []
    for line in lines:
        if copied := COPIED.fullmatch(line):
            copies.append(set(copied.groups()))
        elif not any(form.fullmatch(line) for form in (DECLARED, BOXED, UNBOXED, COUNTED)):
            numbers.difference_update(VARIABLE.findall(line))
    while mixed := [pair for pair in copies if pair & numbers and not pair <= numbers]:
        numbers.difference_update(*mixed)

    def unboxed(line: str) -> str:
        if numbers.isdisjoint(VARIABLE.findall(line)):
            return line
        line = BOXED.sub(r"\1 = \2\3;", UNBOXED.sub(r"\1 = \2;", line))
        return COUNTED.sub(";", line).replace("PyObject *", "int64_t ")

    sure = {result for result, box in UNBOXED.findall(body) if box in numbers}
    body = "".join(f" {unboxed(line)}\n" for line in lines)
    return MAY_HAVE_FAILED.sub(lambda check: f"{check[1]} = 0;" if check[2] in sure else check[0], body)


# Keeping failures out of the way.

TRACED = re.compile(
    r'CPy_(AddTraceback|TypeErrorTraceback|AttributeError)\(("[^"]*", "[^"]*"), ("[^"]*", "[^"]*", )?(-?\d+), (\w+)'
)
FAILURES = {"AddTraceback": "fail_at", "TypeErrorTraceback": "fail_type_at", "AttributeError": "fail_unset_at"}
IN_RANGE = re.compile(r"((cpy_r_\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n +if )\(\2\)")


def _with_cold_failures(body: str, places: dict[str, int]) -> str:
    """Each failure becomes a short call that the C compiler knows to be rare. Tracebacks say what they did."""

    def traced(call: re.Match[str]) -> str:
        kind, function, field, line, module = call.groups("")
        at = places.setdefault(f"{{{function}, {line}, &{module}, {field}}}", len(places))
        return f"{FAILURES[kind]}({at}"

    body = TRACED.sub(traced, body).replace("PyErr_SetNone(PyExc_IndexError)", "fail_index()")
    body = body.replace("PyErr_SetString(PyExc_AttributeError, ", "fail_attribute(")
    return IN_RANGE.sub(r"\1(likely(\2))", body).replace("PyErr_Occurred()", "failure()")
