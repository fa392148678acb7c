/** Makes each function of functions.json one that the grid can call. */
import { cellAt } from "../grid/addresses";
import type { Book } from "../grid/book";
import { PENDING } from "../grid/cells";
import { BaseFunction, IDescriptionService, IFunctionService, type BaseValueObject } from "../grid/univer";
import type { FunctionMetadata, Setup } from "../setup";
import type { Calls } from "./calls";
import { CellError, errorObject, messageIn, toArgument, toResult, type Passing } from "./values";

const USER_FUNCTION = 15;

function argumentsFor({ parameters }: FunctionMetadata, given: BaseValueObject[], passing: Passing) {
  const fewest = parameters.filter(({ optional }) => !optional).length;
  const most = parameters.at(-1)?.repeating ? Infinity : parameters.length;
  if (given.length < fewest || given.length > most) throw new CellError("#VALUE!");
  return parameters.map((parameter, index) =>
    parameter.repeating
      ? given.slice(index).map((each) => toArgument(each, parameter, passing))
      : toArgument(given[index], parameter, passing),
  );
}

function helpFor(functionName: string, { description = "", parameters }: FunctionMetadata) {
  const functionParameter = parameters.map(({ name, description: detail = "", optional, repeating }) => ({
    name,
    detail,
    example: "",
    require: Number(!optional),
    repeat: Number(repeating ?? false),
  }));
  return { functionName, functionType: USER_FUNCTION, description, abstract: description, functionParameter };
}

export function registerFunctions(book: Book, calls: Calls, { addIn, mode }: Setup) {
  const passing: Passing = {
    blank: mode === "web" ? null : 0,
    allowsErrors: addIn.metadata.allowErrorForDataTypeAny ?? false,
  };

  class AddInFunction extends BaseFunction {
    constructor(
      name: string,
      private readonly metadata: FunctionMetadata,
    ) {
      super(name);
    }

    override isArgumentsIgnoreNumberPattern() {
      return true;
    }

    override calculate(...given: BaseValueObject[]) {
      const { row, column, metadata } = this;
      const sheet = book.sheetById(this.subUnitId ?? "");
      try {
        const values = argumentsFor(metadata, given, passing);
        const answer = calls.answer(metadata.id, values, passing.allowsErrors, () =>
          sheet?.recalculate([cellAt(row, column)]),
        );
        if (!answer) return errorObject(PENDING);
        const message = "error" in answer ? answer.message : messageIn(answer.value);
        sheet?.errorMessages.set(`${row},${column}`, message ?? "");
        return "error" in answer
          ? errorObject(answer.error)
          : toResult(answer.value, metadata.result.dimensionality === "matrix");
      } catch (error) {
        if (error instanceof CellError) return errorObject(error.message);
        throw error;
      }
    }
  }

  for (const metadata of addIn.metadata.functions) {
    const name = [addIn.namespace, metadata.name].filter(Boolean).join(".").toUpperCase();
    book.injector.get(IFunctionService).registerExecutors(new AddInFunction(name, metadata));
    book.injector.get(IDescriptionService).registerDescriptions([helpFor(name, metadata)]);
  }
}
