/** Lets the home screen ask for the sample's review without loading any of it. */
let isSampleWanted = false;

export function askForSample(): void {
  isSampleWanted = true;
}

/** True once for each time it was asked for. */
export function takeSampleRequest(): boolean {
  const wanted = isSampleWanted;
  isSampleWanted = false;
  return wanted;
}
