import { NoAnswer } from "./problems";

/** The answer, or the reason why valid input has none. Bad input still throws. */
export function answerOrReason<Answer>(work: () => Answer): Answer | NoAnswer {
  try {
    return work();
  } catch (error) {
    if (error instanceof NoAnswer) return error;
    throw error;
  }
}

export function answerOrNull<Answer>(work: () => Answer): Answer | null {
  const answer = answerOrReason(work);
  return answer instanceof NoAnswer ? null : answer;
}
