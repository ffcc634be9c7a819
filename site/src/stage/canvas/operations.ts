/** Compiles the table in py_src/framelab/stage/canvas/operations.py into replay functions. */
import { readPointer } from "../platform/cpython";
import { argumentReaders } from "./argument-readers";

interface OperationDefinition {
  name: string;
  role: keyof typeof Role;
  isProperty: boolean;
  syntax: "" | "color" | "font" | "keyword";
  argumentTypes: (keyof typeof argumentReaders)[];
}

export enum Role {
  switch,
  "create-path",
  "create-gradient",
  "extend-gradient",
  "begin-path",
  "extend-path",
  "paint-path",
  save,
  restore,
  reset,
  other,
  query,
  read,
}

export interface Operation extends Omit<OperationDefinition, "role"> {
  role: Role;
  /** Set by `apply` when a numeric argument is NaN. */
  receivedNaN: boolean;
  /** Strings that the browser is known to accept for this property. */
  acceptedValues: Set<string>;
  /** The Python object last assigned to the property, and the replay's state version then. */
  lastValue: number;
  lastStateVersion: number;
  /** `offset` is the word offset of the first argument. A setter returns the assigned value. */
  apply(target: unknown, offset: number): unknown;
}

export const operations: Operation[] = [];

/** A separate function for each operation lets the engine inline the native method. */
function compileOperation({
  name,
  isProperty,
  argumentTypes,
}: OperationDefinition): Operation["apply"] {
  const names = argumentTypes.map((_, index) => `a${index}`);
  const declarations = argumentTypes.map(
    (type, index) => `const a${index} = ${type}(readPointer(offset + ${index}));`,
  );
  const nanTests = names
    .filter((_, index) => argumentTypes[index] === "number")
    .map((a) => `${a} !== ${a}`);
  const source = `return function (target, offset) {
    ${declarations.join("\n")}
    if (${nanTests.join(" || ") || false}) this.receivedNaN = true;
    return target.${name}${isProperty ? " = a0" : `(${names})`};
  }`;
  const scope = { ...argumentReaders, readPointer };
  return new Function(...Object.keys(scope), source)(...Object.values(scope));
}

export function loadOperations(json: string): void {
  for (const definition of JSON.parse(json) as OperationDefinition[]) {
    const operation: Operation = {
      ...definition,
      role: Role[definition.role],
      receivedNaN: false,
      acceptedValues: new Set(),
      lastValue: 0,
      lastStateVersion: 0,
      apply(target, offset) {
        operation.apply = compileOperation(definition);
        return operation.apply(target, offset);
      },
    };
    operations.push(operation);
  }
}
