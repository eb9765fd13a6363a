"""Shift-Tab on any public name shows its parameters, what it returns, and an example."""

import enum
import functools
import importlib
import inspect
import re

import pytest

from tie_widget import Change, ErrorReport, Explorer, Preview
from tie_widget.generators import Generator
from tie_widget.namers import Namer
from tie_widget.policies import Tree, operators
from tie_widget.view.comparison import Comparison
from tie_widget.view.page import Page
from tie_widget.view.plots import Plots

MODULES = ["", ".policies", ".generators", ".namers", ".metrics", ".datasets", ".experiments"]
HANDED_OUT = [Explorer, Comparison, Page, Plots]  # by public methods, though no `__all__` has them
PROPERTIES = property, functools.cached_property  # their first line says what they give
NEVER_CONSTRUCTED = [Change, ErrorReport, Preview, Tree]  # by users, so their parameters go untold
FOR_THE_ENGINE = re.compile(  # of no use to a policy
    r"Tree\.(fork|receive|append|truncate|adopt|apply|build|revert)"
    r"|Tree\.(wording|space|usable|has_removed|without_figures)"
)


def public_names():
    """Each public function, class, method and property, by name."""
    modules = [importlib.import_module(f"tie_widget{name}") for name in MODULES] + [operators]
    exported = [getattr(module, name) for module in modules for name in module.__all__]
    for thing in [*exported, *HANDED_OUT]:
        if inspect.isclass(thing):
            yield thing.__name__, thing
            yield from members(thing)
        elif inspect.isroutine(thing):
            yield thing.__name__, thing


def members(kind):
    """An override keeps the contract of the method that it overrides, so it is the first that counts."""
    first = {}
    for base in [*kind.__mro__, *(protocol for protocol in (Generator, Namer) if issubclass(kind, protocol))]:
        if base.__module__.startswith("tie_widget"):
            for name, member in vars(base).items():
                if not name.startswith("_") and is_ours(member):
                    first[name] = f"{base.__name__}.{name}", getattr(member, "__func__", member)
    return first.values()


def is_ours(member):
    """Not a method that a library has put in our class, as `namedtuple` and scikit-learn do."""
    function = getattr(member, "__func__", member)
    return isinstance(member, PROPERTIES) or (
        inspect.isfunction(function) and function.__module__.startswith("tie_widget")
    )


def gaps(thing):
    doc = inspect.cleandoc(thing.__doc__ or "")
    entries = re.findall(r"^([\w*, ]+?)(?: :.*)?$", doc, re.MULTILINE)
    described = {name.strip(" *") for entry in entries for name in entry.split(",")}
    found = [f"the parameter {name}" for name in parameters(thing) if name not in described]
    returns = inspect.isfunction(thing) and inspect.signature(thing).return_annotation not in (None, "None")
    if returns and not re.search(r"^(Returns|Yields)\n-+$", doc, re.MULTILINE):
        found.append("what it returns")
    if not re.search(r"^Examples\n-+\n(?s:.*)>>> ", doc, re.MULTILINE):
        found.append("an example")
    return found


def parameters(thing):
    if isinstance(thing, PROPERTIES):
        return []
    if inspect.isclass(thing):
        is_interface = issubclass(thing, enum.Enum) or getattr(thing, "_is_protocol", False)
        if is_interface or thing in NEVER_CONSTRUCTED:
            return []
        if inspect.isfunction(thing.__init__):
            thing = thing.__init__  # traitlets hides it behind a `__new__` that takes anything
    names = inspect.signature(thing).parameters
    return [name for name in names if name not in ("self", "cls") and not name.startswith("_")]


PUBLIC = {name: thing for name, thing in public_names() if not FOR_THE_ENGINE.fullmatch(name)}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_is_fully_documented(name):
    assert not gaps(PUBLIC[name]), f"The docstring of {name} lacks {', '.join(gaps(PUBLIC[name]))}."


def test_the_walk_reaches_methods_properties_and_operators():
    assert {"Taxonomy.add", "Taxonomy.nodes", "Taxonomy.load", "Policy.place", "merge_doc"} <= set(PUBLIC)


def test_each_kind_of_gap_is_found():
    def halve(number, times) -> float:
        """Halve a number, some times.

        Parameters
        ----------
        number : float
        """

    assert gaps(halve) == ["the parameter times", "what it returns", "an example"]
