"""One character left to the clock, as a Markov chain. See docs/developers/prognosis-method.md.

The words used here:

- status: all of a character but his body and his timers.
- situation: a status and its timers. With a body, it makes a state.
- instant: the timers that are due at the same second. Each group of them is one step of the rules.
- trace: what a step did, recorded so that other bodies can go through it without running the rules.
- end: the status and the timers that an instant leaves. Its lead is the situation that comes next.
- tally: the figures of a prognosis at one moment, such as the chance of being down.
"""
