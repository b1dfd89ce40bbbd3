"""How a script gives its figures."""

import json
import shlex
import sys

from pydantic_core import to_jsonable_python

from spacy_mrl.studies.results.files import describe_machine


def print_record(**content: object) -> None:
    """As JSON, with the script's command and the machine."""
    command = shlex.join(["python", *sys.orig_argv[1:]])
    record = {"command": command, **to_jsonable_python(content), **describe_machine().as_json()}
    print(json.dumps(record, indent=2, ensure_ascii=False))
