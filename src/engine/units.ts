export const SECONDS_PER_HOUR = 3600;
export const SECONDS_PER_DAY = 86_400;
export const MS_PER_HOUR = 3_600_000;
export const MS_PER_DAY = 86_400_000;
export const HOURS_PER_MONTH = 730;
export const HOURS_PER_YEAR = 8760;
export const MILLION = 1_000_000;
