"""Install a spaCy pipeline, by its meta.json."""

import json
import subprocess
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
META = json.loads((HERE / "meta.json").read_bytes())
NAME = f"{META['lang']}_{META['name']}"


def git(*arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=HERE, capture_output=True, text=True
    ).stdout.strip()


def locate_library() -> list[str]:
    """When an installer has cloned the repository of spacy-mrl, it comes from the same clone.

    It is never required by name: no index has it, so anyone could publish under that name.
    """
    root = HERE.parent.parent
    if not ((root / ".git").exists() and (root / "components" / "spacy_mrl").is_dir()):
        return []
    if root.match("git-v*/checkouts/*/*"):  # uv's, which it turns back into the git address
        return [f"spacy-mrl @ {root.as_uri()}"]
    if not (root.match("pip-req-build-*") or root.match("pip-*/*")):
        return []
    # Older versions of pip refuse a requirement whose address has no host.
    address = git("remote", "get-url", "origin").replace("file:///", "file://localhost/")
    # pip takes two spellings of one commit for a conflict, so the default branch goes unnamed.
    is_default = git("rev-parse", "HEAD") == git("rev-parse", "origin/HEAD")
    is_on_branch = bool(git("branch", "--show-current"))
    commit = "" if is_default and is_on_branch else f"@{git('rev-parse', 'HEAD')}"
    return [f"spacy-mrl @ git+{address}{commit}"]


setup(
    name=NAME,
    version=META["version"],
    description=META["description"],
    long_description=(HERE / "README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license=META["license"],
    packages=[NAME],
    package_data={NAME: ["meta.json", f"{NAME}-{META['version']}/**"]},
    include_package_data=False,
    install_requires=[
        *locate_library(),
        *(
            line
            for line in META["requirements"]
            if not line.replace("_", "-").startswith("spacy-mrl")
        ),
    ],
    entry_points={"spacy_models": [f"{NAME} = {NAME}"]},
)
