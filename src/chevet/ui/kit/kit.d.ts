// What every page is made of.
declare namespace Kit {
  /** Attributes and `on…` handlers. draw.js reads `key`, `depends`, `onshow` and `onlost` itself. */
  type Props = { [name: string]: any } & { [name: `on${string}`]: ((event: any) => unknown) | null | undefined };
  type Sketch = { tag: string; props: Props; children: Child[] };
  /** A function or a `view` is asked again at each drawing. Text is never markup. */
  type Child = Sketch | Node | string | number | false | null | undefined | (() => Child) | { view(): Child } | Child[];
  /** A value, or how to find it now. */
  type Live<Value> = Value | (() => Value);
  type Choice<Id = string> = { id: Id; label: Child; disabled?: boolean };

  interface Control<Value = unknown> {
    view(): Child;
    readonly value: Value;
    /** Of the field to type in, if it has one. */
    id?: string;
    /** Neighbours of one shape share a line. */
    shape?: "row tight" | "columns";
    /** What another field's `only` may ask of it, where that is more than its value. */
    readonly traits?: unknown[];
    /** What it adds to the form's rare options. */
    extra?: Child;
  }
}
