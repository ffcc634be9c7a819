"""`PhotoImage` and `BitmapImage`. Their pixels are in Python, so every operation is synchronous."""

from .bitmap_image import BitmapImage
from .image import Image, get_image, image_names, image_types
from .photo_image import PhotoImage

__all__ = ["BitmapImage", "Image", "PhotoImage", "get_image", "image_names", "image_types"]
