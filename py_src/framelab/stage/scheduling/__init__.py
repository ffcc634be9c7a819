"""The clock, the job queue for frames, timers and sleep, stack suspension and preemption."""
