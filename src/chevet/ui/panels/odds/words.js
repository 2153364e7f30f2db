// @ts-check
import { page, t } from "../../lib.js";

/** @type {(key: string, params?: Record<string, unknown>) => string} */
export const say = (key, params) => t(`odds.${key}`, params);

/** @param {number} value */
export const decimal = (value) => value.toLocaleString(page.language, { maximumFractionDigits: 1 });
