"""Build a list of names from the categories of a Wikipedia, through MediaWiki's Action API."""

import re
import time
from collections.abc import Iterator, Sequence
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

import requests
from wasabi import msg

from ....about import __version__
from ....errors import MrlError, UnavailableError
from ....formats.name_lists import Name, write_names
from ....formats.output import NAMES, check_output
from ....lang.serbian.alphabet import transliterate
from ....lang.serbian.inflection import name_type

_ARTICLE, _CATEGORY = 0, 14
_TIMEOUT_SECONDS = 60
_ATTEMPTS = 6
_FIRST_WAIT_SECONDS = 5
_MAX_WAIT_SECONDS = 600
_QUALIFIER = re.compile(r"\s*(\(.*\)|,.*)$")
_MAX_WORDS = 5
_LOWER_CASE_WORD_MAX = 4  # particles, such as fon and dela


class Wiki:
    """Asks one thing at a time, says who is asking, and waits when the server says to."""

    def __init__(self, api: str, contact: str, pause: float) -> None:
        if not re.fullmatch(r"[!-~]*(@|://)[!-~]+", contact):
            raise MrlError(f"Expected an email address or a URL as the contact, got {contact!r}.")
        self._api = api
        self._pause = pause
        self._session = requests.Session()
        agent = f"spacy-mrl-bot/{__version__} ({contact}) requests/{requests.__version__}"
        self._session.headers["User-Agent"] = agent

    def query(self, **parameters: Any) -> Iterator[dict[str, Any]]:
        """Each part of a query's result."""
        base = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5, **parameters}
        continuation: dict[str, Any] | None = {}
        while continuation is not None:
            # Only the latest continuation goes with the first parameters, never an earlier one.
            reply = self._get(base | continuation)
            yield reply.get("query", {})
            continuation = reply.get("continue")

    def _get(self, parameters: dict[str, Any]) -> dict[str, Any]:
        for attempt in range(_ATTEMPTS):
            time.sleep(self._pause)
            try:
                response = self._session.get(self._api, params=parameters, timeout=_TIMEOUT_SECONDS)
                is_busy = response.status_code == 429 or response.status_code >= 500
                if not is_busy and not response.ok:
                    raise self._failure(f"HTTP {response.status_code}")
                reply = {} if is_busy else response.json()
            except requests.JSONDecodeError:
                raise self._failure("its answer is not JSON") from None
            except requests.RequestException as error:
                raise self._failure(f"the connection failed ({type(error).__name__})") from None
            fault = reply.get("error", {})
            if not is_busy and fault.get("code") not in ("maxlag", "ratelimited"):
                if fault:
                    raise self._failure(fault.get("info", fault.get("code")))
                return reply
            wait = _wait(response.headers.get("Retry-After"), attempt)
            if wait > _MAX_WAIT_SECONDS or attempt == _ATTEMPTS - 1:
                break
            time.sleep(wait)
        raise self._failure("it is busy, or is limiting our requests")

    def _failure(self, cause: str) -> UnavailableError:
        remedy = "Check the address and the network, or try again later."
        return UnavailableError(f"Can't query {self._api}: {cause.rstrip('.')}.", remedy)


def save_names(
    wiki: Wiki, categories: Sequence[str], output: Path, *, depth: int, gender: str
) -> None:
    """Those in the categories and `depth` levels below."""
    check_output(output, NAMES)
    names, others = {}, []
    for title, original in _list_articles(wiki, categories, depth).items():
        text = transliterate(_QUALIFIER.sub("", title), "latin")
        if _looks_like_name(text):
            names[text] = Name(text, gender, name_type(text, gender), _QUALIFIER.sub("", original))
        else:
            others.append(title)
    if others:
        msg.warn(f"Left out {len(others)} titles that don't look like names", "; ".join(others))
    if not names:
        raise MrlError("These categories hold no names. For their subcategories, set --depth.")
    write_names(output, [names[text] for text in sorted(names)])
    msg.good(f"Saved {len(names):,} names to {output}")


def _list_articles(wiki: Wiki, categories: Sequence[str], depth: int) -> dict[str, str]:
    """Each title with that of the English article, which stands for the original spelling."""
    titles = [
        f"Category:{re.sub('(?i)^(category|kategorija|категорија):', '', c)}" for c in categories
    ]
    originals: dict[str, str] = {}
    seen = set()
    for level in range(depth + 1):
        below = []
        for category in (title for title in dict.fromkeys(titles) if title not in seen):
            seen.add(category)
            pages = list(_members(wiki, category))
            if not pages and not level:
                raise MrlError(f"{category} is empty or doesn't exist. Is it in the wiki's script?")
            below += [
                f"Category:{p['title'].partition(':')[2]}" for p in pages if p["ns"] == _CATEGORY
            ]
            for page in (page for page in pages if page["ns"] == _ARTICLE):
                # A page comes again if its language links didn't fit in the same reply.
                english = "".join(link["title"] for link in page.get("langlinks", [])[:1])
                originals[page["title"]] = english or originals.get(page["title"], "")
        titles = below
    return originals


def _members(wiki: Wiki, category: str) -> Iterator[dict[str, Any]]:
    for part in wiki.query(
        generator="categorymembers",
        gcmtitle=category,
        gcmnamespace=f"{_ARTICLE}|{_CATEGORY}",
        gcmlimit="max",
        prop="langlinks",
        lllang="en",
        lllimit="max",
    ):
        yield from part.get("pages", [])


def _looks_like_name(title: str) -> bool:
    words = title.split()
    return (
        0 < len(words) <= _MAX_WORDS
        and not any(map(str.isdigit, title))
        and not words[-1].islower()
        and all(len(word) <= _LOWER_CASE_WORD_MAX for word in words if word.islower())
    )


def _wait(retry_after: str | None, attempt: int) -> float:
    """What the server asks for, in seconds or as a date, or else twice the last wait."""
    try:
        if retry_after and not retry_after.isdecimal():
            return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
        return int(retry_after or "")
    except ValueError:
        return _FIRST_WAIT_SECONDS * 2**attempt
