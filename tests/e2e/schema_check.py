"""Usage: schema_check.py SCHEMA FILE...

Prints "valid FILE" or "invalid FILE: why" for each YAML file, as an editor would judge it.
"""

import json
import sys

import jsonschema
import yaml


def first_error(validator, path):
    with open(path, "rb") as file:
        documents = [document for document in yaml.safe_load_all(file) if document is not None]
    # An editor sees JSON: keys and dates are strings there.
    for document in json.loads(json.dumps(documents, default=str)):
        error = jsonschema.exceptions.best_match(validator.iter_errors(document))
        if error is not None:
            return error.message
    return None


def main(schema_path, *paths):
    with open(schema_path, encoding="utf-8") as file:
        schema = json.load(file)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in paths:
        error = first_error(validator, path)
        print(f"valid {path}" if error is None else f"invalid {path}: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
