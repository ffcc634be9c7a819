"""Runs programs and checks in a headless browser, on the stage that students use."""
