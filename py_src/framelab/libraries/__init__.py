"""Top-level modules that programs import on the stage. Each is downloaded on first use."""
