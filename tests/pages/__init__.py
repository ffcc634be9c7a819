"""Page objects and sample data for the browser tests."""

from pages.lab import LabPage
from pages.page import Page

__all__ = ["LabPage", "Page"]
