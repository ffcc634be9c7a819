"""Generates the source of a recording method or setter from its rows in `OPERATIONS`.

A method with named parameters takes about half the time of one generic method.
"""

from framelab.stage.canvas.operations import (
    ARGUMENT_TYPES,
    OPCODES,
    Operation,
    get_target_name,
    is_code_only,
)


def generate_recorder_source(overloads: list[Operation]) -> str:
    """Return the source of a method or property setter, to run with the globals of `queue.py`."""
    name = overloads[0].name
    names = [f"a{index}" for index in range(max(len(each.signature) for each in overloads))]
    if overloads[0].is_property and overloads[0].signature in ("s", "y"):
        parameters, fallback = "a0", f"set_string_property(self, {name!r}, a0)"
    elif overloads[0].is_property:
        parameters, fallback = "a0", f"setattr(self._synced_proxy, {name!r}, a0)"
    else:
        parameters = "".join(f"{each}=MISSING, " for each in names) + "/, *extra"
        fallback = f"call_directly(self, {name!r}, {', '.join([*names, '*extra'])})"
    body = "\n        ".join(line for each in overloads for line in _generate_overload(each, names))
    return (
        f"def {name}(self, {parameters}):\n"
        "    try:\n"
        f"        {body}\n"
        "    except (TypeError, ValueError):\n"
        "        pass\n"
        f"    return {fallback}\n"
    )


def _generate_overload(operation: Operation, names: list[str]) -> list[str]:
    argument_count = len(operation.signature)
    arguments = list(zip(names, map(ARGUMENT_TYPES.__getitem__, operation.signature), strict=False))
    conditions = []
    if not operation.is_property:
        conditions += [f"{name} is MISSING" for name in names[argument_count:][:1]]
        conditions += [f"{name} is not MISSING" for name in names[:argument_count][-1:]]
    conditions += [
        argument_type.guard.format(name) for name, argument_type in arguments if argument_type.guard
    ]

    statements = []
    if operation.role != "extend-gradient":
        statements.append(f"if self is not {get_target_name(operation)}: switch_target(self)")
    values = [argument_type.expression.format(name) for name, argument_type in arguments]
    result = "flush_queue()" if operation.role == "query" else "None"
    if operation.role == "create-gradient":
        values.append("gradient := CanvasGradient()")
        result = "gradient"
    code = OPCODES[operation]
    call = code if is_code_only(operation) else f"(self, {code}, {', '.join(values)})"
    statements += [f"calls.append({call})", f"return {result}"]
    if not conditions:
        return statements
    return [f"if {' and '.join(conditions)}:", *(f"    {each}" for each in statements)]
