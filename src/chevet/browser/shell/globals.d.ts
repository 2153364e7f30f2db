/** wording/phrases/page.toml, written in by the builder. */
declare const PHRASES: Record<string, [french: string, english: string]>;
/** Of the page that the service worker keeps: a browser installs it again when its text changes. */
declare const DIGEST: string;
