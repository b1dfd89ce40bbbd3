"""The metadata is in setup.cfg. This puts the project's files in a build, for `spacy-mrl init`."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithProject(build_py):
    def run(self) -> None:
        super().run()
        for path in [Path("project.yml"), Path("assets/manifest.yml"), *Path("configs").iterdir()]:
            copy = Path(self.build_lib, "spacy_mrl", "project", path)
            self.mkpath(str(copy.parent))
            self.copy_file(str(path), str(copy))


setup(cmdclass={"build_py": BuildWithProject})
