"""A taxonomy's options, checked and made ready for use."""

from __future__ import annotations

import secrets
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from .. import generators, naming, policies
from ..evaluate.reference import Reference, load_reference
from ..namers import Chat
from ..text import languages
from ..tree.setup import Setup
from ..vectors.encoders import Encoder, load_encoder

Kind = TypeVar("Kind")

MAX_MAIN_TOPICS = 100


@dataclass(frozen=True, eq=False)
class Settings:
    options: Mapping[str, Any]  # as the user gave them
    generator: generators.Generator
    policy: policies.Policy
    namer: naming.Namer
    main_topics: int | None
    language: str  # "auto", or a language's name
    stop_words: frozenset[str]
    encoder: Encoder | None
    reference: Reference | None
    seed: int | None

    @classmethod
    def of(cls, options: Mapping[str, Any], earlier: Settings | None = None) -> Settings:
        """Models and files that the `earlier` settings have opened are not opened again."""
        if earlier and _same(earlier, options, "encoder"):
            encoder = earlier.encoder
        else:
            encoder = None if options["encoder"] is None else load_encoder(options["encoder"])
        if earlier and _same(earlier, options, "namer", "encoder"):
            namer = earlier.namer
        else:
            namer = naming.resolve(options["namer"], encoder)
        if earlier and _same(earlier, options, "reference"):
            reference = earlier.reference
        else:
            reference = None if options["reference"] is None else load_reference(options["reference"])
        return cls(
            options=options,
            generator=_chosen("generator", options["generator"], generators.NAMED, generators.Generator),
            policy=chosen_policy(options["policy"]),
            namer=namer,
            main_topics=_main_topics(options["main_topics"]),
            language="auto" if options["language"] == "auto" else languages.resolve(options["language"]),
            stop_words=_stop_words(options["stop_words"]),
            encoder=encoder,
            reference=reference,
            seed=_seed(options["random_state"]),
        )

    @property
    def files(self) -> list[Path]:
        """The user's files that the options name, which no export may replace."""
        reference = self.options["reference"]
        return [Path(reference)] if isinstance(reference, str | PathLike) else []

    def setup(self, seed: int | None = None) -> Setup:
        """What a tree records of these settings. If they fix no seed, it is `seed`, or else a new one."""
        if self.seed is not None:
            seed = self.seed
        return Setup(
            stop_words=self.stop_words,
            language=self.language,
            seed=secrets.randbits(32) if seed is None else seed,
            main_topics=self.main_topics,
            encoded=self.encoder is not None,
            namer=_known_as(self.options["namer"], self.namer),
        )


def chosen_policy(choice: str | policies.Policy) -> policies.Policy:
    return _chosen("policy", choice, policies.NAMED, policies.Policy)


def policy_name(policy: policies.Policy) -> str:
    """The name that one of ours is chosen by; for any other, its class's."""
    ours = (name for name, named in policies.NAMED.items() if type(named) is type(policy))
    return next(ours, type(policy).__name__)


def _known_as(option: Any, namer: naming.Namer) -> str:
    """What tells one namer from another, in any process, and gives away no server's address."""
    if code := getattr(option, "__code__", None):
        details = code.co_code, code.co_names, [it for it in code.co_consts if isinstance(it, str | int)]
        return f"{option.__qualname__} {zlib.crc32(repr(details).encode()):x}"
    if isinstance(option, Chat):
        return f"Chat {zlib.crc32(repr(option).encode()):x}"
    return type(namer).__qualname__


def _same(earlier: Settings, options: Mapping[str, Any], *names: str) -> bool:
    pairs = ((earlier.options[name], options[name]) for name in names)
    return all(old is new or (isinstance(old, str | PathLike) and str(old) == str(new)) for old, new in pairs)


def _chosen(option: str, choice: str | Kind, named: Mapping[str, Kind], kind: Any) -> Kind:
    chosen = named.get(choice.lower()) if isinstance(choice, str) else choice
    if chosen is None or isinstance(chosen, type) or not isinstance(chosen, kind):
        raise ValueError(
            f"{option} must be one of {', '.join(map(repr, named))}, or an instance of "
            f"{kind.__name__} such as {next(iter(named.values()))!r}; not {choice!r}."
        )
    return chosen


def _stop_words(words: Collection[str] | None) -> frozenset[str]:
    if words is None:
        return frozenset()
    if isinstance(words, str):
        raise ValueError(
            f"stop_words takes a list of words, such as [{words!r}]. For a language, use language=."
        )
    # An iterator would be empty the second time that it is read.
    if not isinstance(words, Collection) or not all(isinstance(word, str) for word in words):
        raise ValueError(f"stop_words takes a list of words, not {words!r:.60}.")
    return frozenset(piece for word in words for piece in word.lower().split())


def _seed(random_state: int | None) -> int | None:
    if random_state is None:
        return None
    if not isinstance(random_state, Integral) or random_state < 0:
        raise ValueError(f"random_state must be a whole number from 0, or None; not {random_state!r}.")
    return int(random_state)


def _main_topics(count: int | None) -> int | None:
    if count is None:
        return None
    if not isinstance(count, Integral) or not 2 <= count <= MAX_MAIN_TOPICS:
        raise ValueError(
            f"main_topics must be a whole number from 2 to {MAX_MAIN_TOPICS}, or None; not {count!r}."
        )
    return int(count)
