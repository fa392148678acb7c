import { readdirSync } from "node:fs";
import path from "node:path";
import { generateCustomFunctionsMetadata } from "custom-functions-metadata";
import webpack from "webpack";

const DEFINITIONS = path.resolve(__dirname, "../src/functions/definitions");

/** What Excel reads about the functions, generated from their JSDoc. */
async function functionMetadata(): Promise<string> {
  const files = readdirSync(DEFINITIONS).map((name) => path.join(DEFINITIONS, name));
  const { metadataJson, errors } = await generateCustomFunctionsMetadata(files);
  if (errors.length > 0) throw new Error(errors.join("\n"));
  // Without this flag Excel never hands a function an error cell, so we could not say which argument held it.
  return JSON.stringify({ allowErrorForDataTypeAny: true, ...JSON.parse(metadataJson) }, null, 1);
}

export class FunctionMetadataPlugin {
  apply(compiler: webpack.Compiler): void {
    compiler.hooks.thisCompilation.tap("FunctionMetadata", (compilation) => {
      compilation.hooks.additionalAssets.tapPromise("FunctionMetadata", async () => {
        compilation.emitAsset("functions.json", new webpack.sources.RawSource(await functionMetadata()));
      });
    });
  }
}
