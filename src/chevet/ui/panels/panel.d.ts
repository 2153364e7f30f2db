// What the GM's screen gives a panel.
declare namespace Panel {
  interface Context {
    screen(): View.Screen;
    /** Until the panel closes. */
    onScreen(listener: () => void): void;
    who: string[];
    topic: string | null;
    goal: string | null;
    openPanel(id: string, wish?: { who?: string[]; topic?: string }): void;
    close(): void;
  }

  type Open = (container: HTMLElement, ctx: Context) => void | Promise<void>;
}
