"""A language model as the namer, on any server that speaks OpenAI's chat protocol."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from typing import Any
from urllib.parse import urlsplit

from . import prompt
from .interview import NoAnswerError, OutageError
from .namer import Title, Topic

LARGEST_REPLY = 1_000_000  # bytes
_SHORTEST_KEY = 12  # characters. A shorter one is a stand-in such as "ollama", which a title may well have

# The client adds others from the environment, which are meant for OpenAI and not for this server.
_HEADERS_SENT = ("accept", "content-type", "user-agent", "authorization")
_BAD_REQUEST = 400  # which may be about this one topic, as a content filter's refusal is
_ADVICE = {
    400: "check `options`",
    401: "check `api_key`",
    403: "check `api_key`",
    404: "check `model` and `base_url`",
    429: "lower `concurrency`, or check your quota",
}


@dataclass(frozen=True)
class Chat:
    """Have a language model write each topic's title and description.

    It works with any OpenAI-compatible server, such as Ollama, llama.cpp or a hosted one, and needs the
    "chat" extra. For each topic the server is sent its keywords; its subtopics' names, or else the
    openings of its most typical documents; and its siblings' names, if the title was one of them. A topic
    whose answer fails keeps its plain name, and the `Change` says so.

    Parameters
    ----------
    model : str
        The model's name on that server.
    base_url : str
        The server, such as "http://localhost:11434/v1". There is no default, and nothing is sent elsewhere.
    api_key : str, optional
        It is never taken from the environment, shown, saved or pickled.
    instructions : str, default=""
        Added to ours, such as "These are support tickets. Answer in German."
    concurrency : int, default=4
        How many calls run at once.
    timeout : float, default=60
        Seconds to wait for an answer.
    retries : int, default=1
        How often a call is repeated after a timeout, a rate limit or a server's error.
    options : dict, default={"temperature": 0, "max_tokens": 200}
        The other fields of each request. A reasoning model needs more tokens, or `{}`.

    Examples
    --------
    >>> from tie_widget import Taxonomy
    >>> namer = Chat("llama3.2", base_url="http://localhost:11434/v1")
    >>> Taxonomy(namer=namer).namer.model  # nothing is sent before `fit`
    'llama3.2'
    """

    model: str
    _: KW_ONLY
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    instructions: str = ""
    concurrency: int = 4
    timeout: float = 60
    retries: int = 1
    options: Mapping[str, Any] = field(
        default_factory=lambda: {"temperature": 0, "max_tokens": 200}, hash=False
    )

    def __post_init__(self) -> None:
        _openai()
        _check_address(self.base_url)
        if not isinstance(self.model, str) or not self.model.strip():
            raise ValueError("model must be the name of a model on that server.")
        key = "" if self.api_key is None else self.api_key
        if not (isinstance(key, str) and key.isascii() and key.strip().isprintable()):
            raise ValueError("api_key must be a line of ASCII text, or None.")
        if not isinstance(self.concurrency, Integral) or self.concurrency < 1:
            raise ValueError(f"concurrency must be a whole number from 1, not {self.concurrency!r}.")
        if not isinstance(self.retries, int) or self.retries < 0:
            raise ValueError(f"retries must be a whole number from 0, not {self.retries!r}.")
        if not isinstance(self.timeout, Real) or not self.timeout > 0:
            raise ValueError(f"timeout must be a number of seconds above 0, not {self.timeout!r}.")
        if not isinstance(self.options, Mapping):
            raise ValueError("options must be a dict of fields for the request, such as {'max_tokens': 200}.")

    def messages(self, topic: Topic) -> list[dict[str, str]]:
        """What would be sent to ask about a topic. This sends nothing.

        Parameters
        ----------
        topic : Topic

        Returns
        -------
        list of dict
            The instructions, some made-up examples, and last the topic.

        Examples
        --------
        >>> namer = Chat("llama3.2", base_url="http://localhost:11434/v1")
        >>> namer.messages(Topic(node=3, size=40, name="alarm", keywords=("alarm", "wake")))[-1]
        {'role': 'user', 'content': 'Keywords: alarm, wake'}
        """
        return prompt.messages(prompt.Question.about(topic), self.instructions)

    def title(self, topic: Topic, /) -> Title:
        """Ask about one topic, and once more if a sibling or a subtopic has that title already.

        Parameters
        ----------
        topic : Topic

        Returns
        -------
        Title
            An answer that fails raises an error instead, which says why.

        Examples
        --------
        >>> namer = Chat("llama3.2", base_url="http://localhost:11434/v1")
        >>> title = namer.title(Topic(node=3, size=40, name="alarm", keywords=("wake",)))  # doctest: +SKIP
        """
        question = prompt.Question.about(topic)
        messages = prompt.messages(question, self.instructions)
        title = self._ask(messages, question)
        if objection := prompt.objection(title, topic):
            with suppress(NoAnswerError):  # the first title will do, with a keyword added
                title = self._ask([*messages, *objection], question)
        return title

    def titles(self, topics: Sequence[Topic], /) -> list[Title | None]:
        """Ask about each topic in turn. A taxonomy calls `title` instead, for several at once."""
        return [self.title(topic) for topic in topics]

    def _ask(self, messages: list[prompt.Message], question: prompt.Question) -> Title:
        body = self._post(messages)
        try:
            choice = json.loads(body)["choices"][0]
            reply, cut_off = choice["message"]["content"] or "", choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError):
            raise OutageError("the server's reply was no chat completion: check `base_url`") from None
        if not isinstance(reply, str):
            raise NoAnswerError("the answer was not text")
        key = (self.api_key or "").strip()
        if len(key) >= _SHORTEST_KEY and key in reply:
            raise NoAnswerError("the answer repeated the key")
        return prompt.read_reply(reply, question, cut_off=cut_off)

    def _post(self, messages: list[prompt.Message]) -> bytes:
        """The client's errors are not passed on, since a server may quote the key or the request in them."""
        openai, too_slow = _openai(), f"no answer within {self.timeout:g} s"
        try:
            with self._client() as client:
                unwanted = [name for name in client.default_headers if name.lower() not in _HEADERS_SENT]
                headers = dict.fromkeys(unwanted, openai.Omit())
                with client.chat.completions.with_streaming_response.create(
                    model=self.model, messages=messages, extra_body=dict(self.options), extra_headers=headers
                ) as response:
                    # The client's timeout is for each read, so a trickle would outlast it.
                    body, deadline = bytearray(), time.monotonic() + self.timeout
                    for chunk in response.iter_bytes():
                        body += chunk
                        if time.monotonic() > deadline:
                            raise OutageError(too_slow)
                        if len(body) > LARGEST_REPLY:
                            raise NoAnswerError("the answer was too long for a title")
                    return bytes(body)
        except openai.APITimeoutError:
            raise OutageError(too_slow) from None
        except openai.APIConnectionError:
            raise OutageError("the server could not be reached") from None
        except openai.APIStatusError as error:
            raise _refusal(error.status_code) from None

    def _client(self) -> Any:
        openai, key = _openai(), (self.api_key or "").strip() or "none"  # with none, it would take OpenAI's
        # A proxy from the environment could read plain HTTP. HTTPS it can only pass on.
        encrypted = urlsplit(self.base_url).scheme == "https"
        return openai.OpenAI(
            base_url=self.base_url,
            api_key=key,
            default_headers={"Authorization": f"Bearer {key}"},
            timeout=self.timeout,
            max_retries=self.retries,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=encrypted),
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"api_key": None}

    def __copy__(self) -> Chat:
        """A copy keeps the key, as `sklearn.clone` needs. It never changes, so it is its own copy."""
        return self

    def __deepcopy__(self, memo: object) -> Chat:
        return self


def _openai() -> Any:
    try:
        import openai
    except ImportError as error:
        raise ImportError(
            'namers.Chat needs the "chat" extra. In the project\'s folder: pip install ".[chat]"'
        ) from error
    return openai


def _check_address(base_url: object) -> None:
    """The address is not repeated in an error, since it may have a key in it."""
    parts = urlsplit(base_url if isinstance(base_url, str) else "")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError('base_url must name a server, such as "http://localhost:11434/v1".')
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("base_url must have no password or query in it. Pass a key as api_key=.")


def _refusal(status: int) -> NoAnswerError:
    why = f"the server answered with status {status}"
    if status in _ADVICE:
        why = f"{why}: {_ADVICE[status]}"
    return NoAnswerError(why) if status == _BAD_REQUEST else OutageError(why)
