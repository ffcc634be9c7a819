"""One run of a program: its tasks, callbacks, event loop, streams and problems."""
