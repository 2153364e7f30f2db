// What the GM's forms are made of.
declare namespace Kit {
  /** A typed command, as JSON. */
  type Command = { verb: string; [key: string]: unknown };
  /** A form that is not complete gives no command. */
  type Draft = Command | null | undefined | false | "";

  /** What opens a form may give its `who`, a `title`, and a first value for any field. */
  type Preset = {
    who?: string[];
    title?: string;
    /** Its command is for later, so it must take nothing from how things stand now. */
    isKept?: boolean;
    /** It stands within another form, and has no buttons of its own. */
    isInset?: boolean;
    [key: string]: unknown };

  interface Way {
    label: string;
    command(who: string[]): Draft;
  }

  interface Built {
    parts: Child;
    command(who: string[]): Draft;
    /** More buttons, after the first. */
    also?: Way[];
    focus?: Control;
    submit?: string | (() => string | undefined);
    /** What to say while there is no command, if no control says so itself. */
    missing?: string;
    /** For a form that only sometimes needs a target. */
    isAimed?(): boolean;
    asksWhoLast?: boolean;
    /** For a form that does more than send its command. */
    perform?(command: Command): Promise<unknown>;
    done?(command: Command): void;
    /** In the footer, in place of the preview. */
    summary?: Child;
  }

  type Builder = (form: View.Form, preset: Preset) => Built | Promise<Built>;

  /** What a panel is opened on. */
  type About = { who?: string[]; topic?: string | null; goal?: string };
  type Panel = (about: About) => Child | Promise<Child>;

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
