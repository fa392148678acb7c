/** All that the stand-in takes from Univer. It is bundled apart, and rebuilt when this file changes. */
import "@univerjs/preset-sheets-core/lib/index.css";

export {
  createUniver,
  DateSystem,
  InterceptorEffectEnum,
  LifecycleStages,
  LocaleType,
  mergeWorksheetSnapshotWithDefault,
  numfmt,
} from "@univerjs/presets";
export type { FUniver, ICellData, IStyleData, Injector, IRange } from "@univerjs/presets";
export {
  ArrayValueObject,
  BaseFunction,
  BooleanValueObject,
  ErrorValueObject,
  FormulaCalculationTriggerService,
  FormulaDataModel,
  IDescriptionService,
  IFunctionService,
  INTERCEPTOR_POINT,
  NumberValueObject,
  SheetInterceptorService,
  StringValueObject,
  UniverSheetsCorePreset,
} from "@univerjs/preset-sheets-core";
export type { BaseValueObject, ErrorType, FWorkbook, FWorksheet } from "@univerjs/preset-sheets-core";
export { default as english } from "@univerjs/preset-sheets-core/locales/en-US";
