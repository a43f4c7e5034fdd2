"""Answers with pandas: each input line is a frame and a chain of calls, each output line a table."""

import json
import sys
import warnings

import numpy as np
import pandas as pd

warnings.simplefilter("ignore")
assert pd.__version__.startswith("3."), f"pandas 3 is needed, not {pd.__version__}"


def put(df, name, values):
    return df.assign(**{name: values})


def snap(values):
    """Drops the last digits, on which two correct programs may differ, before anything sorts them."""
    return (values * 1024 + 0.123).round() / 1024


def row(values):
    return values.to_frame().T


def scalar(value):
    return pd.DataFrame({"value": [value]})


def column(kind, values):
    if kind == "long" and None in values:
        kind = "double"
    dtype = {"long": "int64", "double": "float64", "string": "str", "boolean": "bool"}
    return pd.Series(values, dtype=dtype.get(kind, "datetime64[us]"))


def cell(value):
    if isinstance(value, list):
        return value
    if pd.isna(value):
        return None
    if isinstance(value, pd.Timestamp):
        return value.strftime("%Y-%m-%dT%H:%M:%S")
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    return float(value) if isinstance(value, (int, float, np.number)) else str(value)


def answer(case):
    df = pd.DataFrame({c["name"]: column(c["type"], c["values"]) for c in case["columns"]})
    for call in case["calls"]:
        df = eval(call, globals(), {"df": df}).reset_index(drop=True)
    columns = [[cell(value) for value in df.iloc[:, i]] for i in range(df.shape[1])]
    return {"names": [str(name) for name in df.columns], "columns": columns}


for line in sys.stdin:
    try:
        reply = answer(json.loads(line))
    except Exception as error:
        reply = {"error": repr(error)}
    print(json.dumps(reply), flush=True)
