// What the GM's forms are made of.
declare namespace Kit {
  /** A typed command, as JSON. */
  type Command = { verb: string; [key: string]: unknown };
  /** A form that is not complete gives no command. */
  type Draft = Command | null | undefined | false | "";

  /** A control tells of a change with an "input" event. `show` changes it without one. */
  interface Control<Value = unknown> {
    node: HTMLElement;
    readonly value: Value;
    show?(value: Value): void;
    input?: HTMLInputElement | HTMLTextAreaElement;
    /** What another field's `only` may ask of it, where that is more than its value. */
    readonly traits?: unknown[];
  }

  type Part = { node: HTMLElement } | HTMLElement | null | undefined | false | "" | Part[];
  type Choice<Id = string> = { id: Id; label: string | Node; disabled?: boolean };
  /** What opens a form may give its `who`, a `title`, and a first value for any field. */
  type Preset = {
    who?: string[];
    title?: string;
    /** Its command is for later, so it must take nothing from how things stand now. */
    isKept?: boolean;
    [key: string]: unknown };

  interface Way {
    label: string;
    command(who: string[]): Draft;
  }

  interface Built {
    parts: Part[];
    command(who: string[]): Draft;
    /** More buttons, after the first. */
    also?: Way[];
    focus?: HTMLElement;
    submit?: string;
    /** What to say while there is no command, if no control says so itself. */
    missing?: string;
    /** For a form that only sometimes needs a target. */
    isAimed?(): boolean;
    asksWhoLast?: boolean;
    /** For a form that does more than send its command. */
    perform?(command: Command): Promise<unknown>;
    done?(command: Command): void;
    /** In the footer, in place of the preview. */
    summary?: HTMLElement;
    closed?(): void;
  }

  type Builder = (form: View.Form, preset: Preset) => Built | Promise<Built>;

  interface Shortcut {
    icon: string;
    label: string;
    run(): void;
  }

  type Notice = { icon: string; text: string; label: string; command: Command };

  /** What a game's script may add around its forms. */
  interface Extras {
    /** What takes the place of a card's second button. */
    care(card: View.Card): Shortcut | null;
    tagActions(card: View.Card, tag: View.Tag): Shortcut[];
    notices(): Promise<Notice[]>;
  }
}
