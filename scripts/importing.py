"""`--import`, by which a user vouches for the module of a run's network."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from ..agents.user_classes import import_module

Imports = Annotated[
    list[str] | None,
    Option("--import", metavar="MODULE", help="The module of a run's own network. Give it again for more."),
]


def import_all(names: list[str] | None) -> list[str]:
    """`module:Class`, as a recipe has it, will do too."""
    modules = [name.partition(":")[0].strip() for name in names or []]
    for module in modules:
        import_module(module, module)
    return modules


def importing(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the option to a command that takes players."""

    @functools.wraps(command)
    def with_imports(imports: list[str] | None = None, **options: Any) -> None:
        import_all(imports)
        command(**options)

    signature = inspect.signature(command, eval_str=True)
    option = inspect.Parameter("imports", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Imports)
    with_imports.__signature__ = signature.replace(parameters=[*signature.parameters.values(), option])  # type: ignore[attr-defined]
    return with_imports
