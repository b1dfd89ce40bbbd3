"""Install a spaCy pipeline, by its meta.json."""

import json
import subprocess
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
META = json.loads((HERE / "meta.json").read_bytes())
NAME = f"{META['lang']}_{META['name']}"


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=HERE, text=True).strip()


def list_requirements() -> list[str]:
    """No index has spacy-mrl. When pip has cloned its repository, it comes from the same commit."""
    root = HERE.parents[1]
    is_temporary = root.name.startswith("pip-req-build-") or root.parent.name.startswith("pip-")
    if not (is_temporary and (root / ".git").exists() and (root / "setup.cfg").exists()):
        return META["requirements"]
    # Older versions of pip refuse a requirement whose address has no host.
    address = git("remote", "get-url", "origin").replace("file:///", "file://localhost/")
    others = [line for line in META["requirements"] if not line.startswith("spacy-mrl")]
    return [f"spacy-mrl @ git+{address}@{git('rev-parse', 'HEAD')}", *others]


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
    install_requires=list_requirements(),
    entry_points={"spacy_models": [f"{NAME} = {NAME}"]},
)
